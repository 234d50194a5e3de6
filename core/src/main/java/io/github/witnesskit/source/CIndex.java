package io.github.witnesskit.source;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The index of a C task, with the questions that only C has. */
public non-sealed interface CIndex extends SourceIndex {
  /** The function whose call SV-COMP's reachability property forbids. */
  String REACH_ERROR = "reach_error";

  /**
   * A call as its text spells it, before any preprocessing.
   *
   * @param start the first character of the function's name
   * @param arguments the text of each, with one space for any blanks and comments. There is at
   *     least one, which may be empty
   * @param firstString the value of the first argument, if that has nothing but string literals
   * @param isClosed whether it has its {@code )}
   * @param doubt why the preprocessor may change the arguments or their number, if it may
   */
  record WrittenCall(
      String function,
      Position start,
      List<String> arguments,
      Optional<String> firstString,
      boolean isClosed,
      Optional<String> doubt) {}

  /** Whether a name is that of a file of the task, or one that its line markers presume. */
  boolean knows(String fileName);

  /** The file names that line markers and {@code #line} presume. */
  List<String> presumedNames();

  /** Like {@link #lines}, but empty if the site means none. */
  List<SourceLine> existingLines(CallSite site) throws InputException;

  /**
   * The nondet functions that a file or its headers name, as far as their types are known. A
   * declaration's type counts before that which the name tells.
   */
  Map<String, CNondetType> nondetFunctions(SourceFile file) throws InputException;

  /**
   * The calls of a function in the arguments of the macro at a character, if the k-th result in one
   * use is certain to come from the k-th call. Empty otherwise, and if no macro is there.
   *
   * @param once the macros that are known to evaluate their argument once
   */
  List<Construct.Call> callsInArguments(SourceLine macro, String function, Set<String> once)
      throws InputException;

  /** The calls of some functions that a file's text holds, also in the bodies of its macros. */
  List<WrittenCall> writtenCalls(SourceFile file, Predicate<String> functions)
      throws InputException;

  /**
   * The calls that can have started a thread at a site: those that are known to, or else the call
   * or macro that is there.
   *
   * @throws InputException if there is none
   */
  Candidates<Construct.Call> forking(CallSite site) throws InputException;

  /** The lines on which a token starts that is in no directive, and not under {@code #if 0}. */
  BitSet linesWithCode(SourceFile file) throws InputException;

  /** The values of a file's numbers and characters, also in its macros, each once. */
  List<Value> constants(SourceFile file) throws InputException;

  /**
   * A file's bytes for a preprocessor, with a mark before each construct. It has no byte order
   * mark, and each line keeps its number.
   */
  byte[] marked(SourceFile file, List<CExpansion.Aside> asides) throws InputException;

  /** Reads what a preprocessor has made of a {@link #marked} file and those that it includes. */
  CExpansion expansion(SourceFile unit, byte[] preprocessed) throws InputException;
}
