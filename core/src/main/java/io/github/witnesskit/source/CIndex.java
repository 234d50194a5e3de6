package io.github.witnesskit.source;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.InputException;

/** The index of a C task, with the questions that only C has. */
public non-sealed interface CIndex extends SourceIndex {
  /** The function whose call SV-COMP's reachability property forbids. */
  String REACH_ERROR = "reach_error";

  /**
   * The calls that can have started a thread at a site: those that are known to, or else the call
   * or macro that is there.
   *
   * @throws InputException if there is none
   */
  Candidates<Construct.Call> forking(CallSite site) throws InputException;
}
