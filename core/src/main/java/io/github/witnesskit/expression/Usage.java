package io.github.witnesskit.expression;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.expression.Keyword;
import io.github.witnesskit.source.expression.PureExpression;
import io.github.witnesskit.text.Printable;
import java.util.Set;
import java.util.function.Function;

/** Where in a witness an expression stands, which decides the keywords that it may use. */
public enum Usage {
  ASSUMPTION("an assumption"),
  RESULT("the constraint of a function_return"),
  INVARIANT("an invariant"),
  TRANSITION("a transition invariant"),
  REQUIRES("a contract's requires"),
  ENSURES("a contract's ensures"),
  GHOST("a ghost's value"),
  PREDICATE("a predicate's definition");

  private final String description;

  Usage(String description) {
    this.description = description;
  }

  public static Usage of(Claim.Invariant invariant) {
    return invariant.type().isTransition() ? TRANSITION : INVARIANT;
  }

  /**
   * Parses an expression that stands here.
   *
   * @param names what each name means at its place
   * @param predicates those that the witness defines
   * @throws InputException without a place, if no validator could use the expression
   */
  public PureExpression parse(
      String text, Language language, Function<String, Scope.Meaning> names, Set<String> predicates)
      throws InputException {
    PureExpression expression = Expressions.parse(text, language, names, predicates);
    for (Keyword keyword : expression.keywords()) {
      if (!allows(keyword)) {
        throw error(Code.BAD_CONSTRAINT, description + " cannot use " + spelling(keyword));
      }
    }
    if (this == RESULT && !expression.keywords().contains(Keyword.RESULT)) {
      throw error(Code.BAD_CONSTRAINT, description + " must be about \\result");
    }
    for (String name : expression.names()) {
      Scope.Meaning meaning = names.apply(name);
      if (meaning == Scope.Meaning.IMPURE_MACRO && expression.evaluates(name)) {
        throw error(
            Code.BAD_CONSTRAINT,
            Printable.excerpt(name) + " is a macro with a side effect; use variables instead");
      }
      if (meaning == Scope.Meaning.OBJECT && expression.receivers().contains(name)) {
        throw error(
            Code.BAD_CONSTRAINT,
            Printable.excerpt(name)
                + " is no String, so its equals or toString counts as a side effect; use its fields");
      }
      boolean isNoValue =
          meaning == Scope.Meaning.TYPE
              || (meaning == Scope.Meaning.FUNCTION && language == Language.JAVA);
      if (isNoValue && expression.operands().contains(name)) {
        throw error(
            Code.UNKNOWN_NAME,
            Printable.excerpt(name) + " is no variable; name one that is in scope");
      }
      if (meaning == Scope.Meaning.UNDECLARED) {
        throw error(
            Code.UNKNOWN_NAME,
            Printable.excerpt(name) + " is not in scope here; name a variable that is");
      }
    }
    return expression;
  }

  private boolean allows(Keyword keyword) {
    return switch (keyword) {
      case RESULT -> this == RESULT || this == ENSURES;
      case AT_OLD -> this == RESULT || this == ENSURES;
      case AT_PRE -> this == ENSURES || this == INVARIANT || this == TRANSITION;
      case AT_ANY_PREV, AT_LAST_PREV -> this == TRANSITION;
      case CAN_ACCESS, SEPARATED -> this != ASSUMPTION && this != GHOST;
    };
  }

  private static String spelling(Keyword keyword) {
    return switch (keyword) {
      case RESULT -> "\\result";
      case AT_OLD -> "\\at(x, Old)";
      case AT_PRE -> "\\at(x, Pre)";
      case AT_ANY_PREV -> "\\at(x, AnyPrev)";
      case AT_LAST_PREV -> "\\at(x, LastPrev)";
      case CAN_ACCESS -> "\\canAccess";
      case SEPARATED -> "\\separated";
    };
  }

  private static InputException error(Code code, String message) {
    return new InputException(code, Place.NONE, message);
  }
}
