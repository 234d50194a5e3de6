package io.github.witnesskit.source;

import java.util.Optional;

/**
 * A call of a {@code __VERIFIER_nondet_*} function or of {@code reach_error}, or the use of a macro
 * that makes one and is defined in the file, or in a header of the task that it includes.
 *
 * @param function the called function, also where a macro stands for it
 * @param start the first character of the function's or macro's name
 * @param end the {@code )}; for a macro without arguments, the last character of its name
 * @param variable the variable that gets its result unchanged, if there is one
 */
public record CCall(
    String function, Form form, Position start, Position end, Optional<String> variable) {
  /** The function whose call SV-COMP's reachability property forbids. */
  public static final String REACH_ERROR = "reach_error";

  /** How the source spells a call. */
  public enum Form {
    /** With the function's own name. */
    DIRECT,
    /** With a macro that stands for the call alone, and ends in a {@code )}. */
    ALIAS,
    /** With any other macro, so that no character is the call's {@code )}. */
    HIDDEN
  }

  public boolean isNondet() {
    return !function.equals(REACH_ERROR);
  }

  /** Whether the index lists the calls of a function. */
  static boolean isListed(String function) {
    return CNondetType.isNondet(function) || function.equals(REACH_ERROR);
  }
}
