package io.github.witnesskit.replay.c.expansion;

import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.SourceLine;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * A C translation unit after the compiler's preprocessor, so that no macro hides anything. Each of
 * its parts knows the construct of the task that it comes from. Offsets are those of {@link #text}.
 */
public interface Expansion {
  /** Text that the preprocessor is to expand as if it stood before a character of a source. */
  record Aside(int number, int offset, String text) {}

  /** A piece of the text, up to but without its end. */
  record Span(int start, int end) {}

  /** What a statement stands in. */
  enum Setting {
    BLOCK,
    /** It is the last of {@code ({ ... })}, and gives that its value. */
    VALUE,
    /** It is what an {@code if}, {@code else}, {@code switch} or loop governs, without braces. */
    GOVERNED,
    /** It is the declaration in the head of a {@code for}. */
    CLAUSE
  }

  /**
   * The definition of a function.
   *
   * @param restricted its parameters such as {@code int *restrict p}
   * @param assigned the numbers of its variables that have no initialiser
   * @param noResult why a run that gets to its closing brace is open, if it is
   */
  record Definition(
      String name,
      Span body,
      List<String> parameters,
      List<Restricted> restricted,
      boolean isVoid,
      List<Integer> assigned,
      Optional<String> noResult,
      Optional<Construct> origin) {}

  /** A parameter such as {@code const int *restrict from}, which points to what is const. */
  record Restricted(String name, boolean pointsToConst) {}

  /**
   * A statement, a declaration in a block, or a label.
   *
   * @param value what it returns
   * @param origins the task's statements that have become it, the outermost first
   */
  record Piece(
      Span span,
      Construct.Statement.Form form,
      boolean isLabel,
      Setting setting,
      Optional<Span> value,
      List<Construct> origins) {}

  /**
   * A full expression, or the start of a statement.
   *
   * @param statement present if it is that statement's start. Otherwise a comma operator may stand
   *     before the span
   * @param place where it is in the task, if it is
   * @param declared the variables without an initialiser that it declares
   * @param reads those that it may use, each with why that leaves a run open if it has no value
   * @param writes those that it is certain to assign
   * @param outside the functions and variables that it names, and that the unit does not define
   * @param dereferences whether it has a unary {@code *}, a {@code ->} or a subscript
   * @param isUnsequenced whether it may change a variable and use it, in no defined order
   * @param doubt the first thing in it that is not {@link Closed}, names from outside aside
   */
  record Evaluation(
      Span span,
      Optional<Piece> statement,
      Optional<SourceLine> place,
      List<Integer> declared,
      Map<Integer, String> reads,
      List<Integer> writes,
      Set<String> outside,
      boolean dereferences,
      boolean isUnsequenced,
      Optional<String> doubt) {}

  /**
   * An operand or result of arithmetic whose overflow a compiler may fold away.
   *
   * @param isConstant whether the compiler knows all operands, in code that is open anyway
   * @param array for the i of {@code a[i]}, the name a, if that is an array with a size
   */
  record Arithmetic(Span span, boolean isConstant, Optional<String> array) {}

  /**
   * A branch.
   *
   * @param statement empty for a conditional expression
   * @param condition is empty in {@code for (;;)}
   * @param cases for a switch, the text of each of its case labels
   * @param loop the origin of the loop, if it is one
   */
  record Choice(
      Optional<Piece> statement,
      Span condition,
      boolean isSwitch,
      List<String> cases,
      Optional<Construct> origin,
      Optional<Construct> loop) {}

  /**
   * A call.
   *
   * @param callee empty for a call through a pointer
   * @param arguments those that have a name in them
   * @param isVoid whether the function is known to return nothing
   * @param number what it returns, if it calls a function by name and that is a number
   * @param isUnused whether it is all of a statement, so that its result is not used
   * @param origin empty if the index does not show the call
   */
  record Invocation(
      Span span,
      String callee,
      List<Span> arguments,
      boolean isVoid,
      Optional<CNondetType> number,
      boolean isUnused,
      Optional<SourceLine> place,
      Optional<Construct> origin) {}

  /**
   * An automatic variable.
   *
   * @param declarator with its initialiser
   * @param scope where it lives: its block without the closing brace, or its {@code for}
   */
  record Local(String name, Span declarator, Optional<Span> initialiser, Span scope) {}

  /** The closing brace of a function, or of a block with variables. */
  record Brace(int offset, Optional<SourceLine> place) {}

  /** A {@code break} or a {@code continue}. */
  record Jump(Piece statement, Optional<SourceLine> place) {}

  /**
   * Where the lives of automatic variables begin and end.
   *
   * @param overDeclarations the statements that can jump into the life of a variable
   * @param hasCleanup whether a variable has the attribute {@code cleanup}
   */
  record Scopes(
      List<Local> locals,
      List<Brace> braces,
      List<Jump> jumps,
      List<Piece> overDeclarations,
      boolean hasCleanup) {}

  /** One char for each byte. */
  String text();

  /** What an aside has become, if the preprocessor kept its place. */
  Optional<String> aside(int number);

  List<Definition> functions();

  /** In the order of the text. */
  List<Piece> statements();

  List<Evaluation> evaluations();

  List<Arithmetic> arithmetic();

  /** All but GNU C's {@code a ?: b}. */
  List<Choice> branches();

  List<Invocation> calls();

  Scopes scopes();

  /** The functions and variables that it defines for other units too. */
  Set<String> exports();

  /** The functions that are declared never to return. */
  Set<String> neverReturning();

  /** The variables that it declares as {@code extern __thread int n;} does. */
  Set<String> threadLocals();

  /** Why each run is open, such as for the initialiser of a static variable. */
  Optional<String> doubtAtStart();

  /** The nondet functions that it names, as far as their types are known. */
  Map<String, CNondetType> nondetFunctions();

  Scope.Meaning meaningOf(String name, int offset);

  /** The number of the variable that a name means, if that has no initialiser. */
  OptionalInt unassigned(String name, int offset);

  /** Whether a name is certain to mean a constant, or an integer or enum of the unit. */
  boolean isNumber(String name, int offset);

  /** The same, if it is {@link Closed}. */
  boolean isClosedNumber(String name, int offset);

  /** Whether all in an expanded constraint is {@link Closed}, its variables aside. */
  boolean isClosedConstraint(String text, int offset);

  /** Whether a span has a compound literal, whose life a block around the span would shorten. */
  boolean hasCompoundLiteral(Span span);
}
