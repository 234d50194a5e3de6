package io.github.witnesskit.task;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import java.util.List;
import java.util.Optional;

/**
 * The source index of one task, with the choice among its places for what a verifier reports.
 * Writing, lint, replay and the viewer all ask it, so they cannot disagree. It reads a file once,
 * when that is first needed, and is safe for several threads.
 *
 * <p>Where the evidence leaves several constructs, it returns them all.
 */
public interface TaskIndex {
  /** The task's files. */
  TaskSources sources();

  /**
   * The constructs of a file.
   *
   * @throws InputException if it cannot be read, does not parse, or is past a limit
   */
  Outline outline(SourceFile file) throws InputException;

  /**
   * The existing lines that a reported site can mean. There are several only where C's line markers
   * repeat a number.
   *
   * @throws InputException if there is none, with the reason
   */
  List<SourceLine> lines(CallSite site, Diagnostics diagnostics) throws InputException;

  /**
   * The nondet calls that can have returned a value at a site.
   *
   * @param model tells the widths of C's types; if it is empty, a value may fit either
   * @throws InputException if no call there can have
   */
  Candidates<Construct.Call> returning(
      Value value, CallSite site, Optional<DataModel> model, Diagnostics diagnostics)
      throws InputException;

  /**
   * Whether a name, at an offset of a file, is known to be a variable that a function's body
   * declares. Only the index of C can tell.
   */
  default boolean isKnownLocal(String name, SourceFile file, int offset) {
    return false;
  }
}
