package io.github.witnesskit.resolve.c;

import io.github.witnesskit.Property;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.c.lex.CKeywords;
import io.github.witnesskit.source.c.lex.CLexer;
import io.github.witnesskit.source.c.read.CCall;
import io.github.witnesskit.source.c.read.Unit;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Tells which code of a file can violate a property itself, and not in a function of the task that
 * it calls. Only its tokens rule code out, so the {@code *} of {@code a * b} counts as a
 * dereference.
 */
final class Suspects {
  private static final Set<String> ARITHMETIC =
      Set.of("+", "-", "*", "/", "%", "<<", "++", "--", "+=", "-=", "*=", "/=", "%=", "<<=");
  private static final Set<String> ACCESSES = Set.of("*", "[", "->");

  private final Unit unit;
  private final Outline outline;
  private final SourceText text;
  private final Property property;
  private final Set<String> definedFunctions = new HashSet<>();

  Suspects(Unit unit, SourceText text, Property property) {
    this.unit = unit;
    this.text = text;
    this.property = property;
    outline = unit.outline();
    outline.functions().all().forEach(function -> definedFunctions.add(function.name()));
  }

  /** Whether the text spells a call of an error function, which is then a target of its own. */
  static boolean isErrorCall(Construct.Call call, Property property) {
    return CCall.isWrittenOut(call) && property.errorFunctions().contains(call.callee().orElse(""));
  }

  /** Takes a full expression, or a statement for the code that it has outside these. */
  boolean mayViolate(Construct code) {
    if (property.kinds().isEmpty()) {
      return true;
    }
    return property.kinds().stream().anyMatch(kind -> mayViolate(code, kind));
  }

  private boolean mayViolate(Construct code, Property.Kind kind) {
    return switch (kind) {
      case UNREACH_CALL -> hasCall(code, this::mayHideErrorCall) || hasUnreadMacro(code);
      case NO_OVERFLOW -> runsUnseenCode(code) || hasToken(code, ARITHMETIC::contains);
      case VALID_DEREF -> runsUnseenCode(code) || hasToken(code, ACCESSES::contains);
      case VALID_FREE -> runsUnseenCode(code);
      case VALID_MEMTRACK -> runsUnseenCode(code) || mayLosePointer(code);
      case VALID_MEMCLEANUP -> runsUnseenCode(code) || endsMain(code);
      default -> true;
    };
  }

  /** As {@code FAIL()} and {@code (*handler)()} may. */
  private boolean mayHideErrorCall(Construct.Call call) {
    if (call.callee().isEmpty()) {
      return true;
    }
    return !CCall.isWrittenOut(call) && property.errorFunctions().contains(call.callee().get());
  }

  /** Whether it uses a macro, or calls a function such as {@code abs} or {@code free}. */
  private boolean runsUnseenCode(Construct code) {
    return hasCall(code, this::mayBeOutside)
        || hasUnreadMacro(code)
        || hasName(code, Meaning.MACRO);
  }

  private boolean mayBeOutside(Construct.Call call) {
    String callee = call.callee().orElse("");
    return call.nondetType().isEmpty()
        && !callee.equals(CTaskIndex.REACH_ERROR)
        && !definedFunctions.contains(callee);
  }

  private boolean hasUnreadMacro(Construct code) {
    if (!unit.hasUnknownHeader()) {
      return false;
    }
    return hasName(code, Meaning.UNKNOWN) || hasName(code, Meaning.MACRO);
  }

  /**
   * All can, by writing, by dropping a result or by leaving a block, but a test such as {@code p}.
   */
  private boolean mayLosePointer(Construct code) {
    boolean isInHead =
        code instanceof Construct.FullExpression part && part.statement().form() == Form.OTHER;
    if (!isInHead) {
      return true;
    }
    return hasCall(code, call -> true) || hasToken(code, Suspects::writes);
  }

  private static boolean writes(String token) {
    return CKeywords.isAssignment(token) || token.equals("++") || token.equals("--");
  }

  private boolean endsMain(Construct code) {
    boolean leaves =
        TargetFinder.isReturn(code) || text.content().charAt(code.startOffset()) == '}';
    return leaves && code.scope().function().orElse("main").equals("main");
  }

  private boolean hasCall(Construct code, Predicate<Construct.Call> wanted) {
    return outline.calls().startingIn(code.range()).stream().anyMatch(wanted);
  }

  private boolean hasName(Construct code, Meaning meaning) {
    return hasToken(
        code,
        token ->
            CKeywords.isName(token)
                && unit.names().meaningOf(token, code.startOffset()) == meaning);
  }

  /**
   * Of a declaration, only what is in brackets runs, as the {@code n + 1} of {@code int *a[n +
   * 1];}.
   */
  private boolean hasToken(Construct code, Predicate<String> wanted) {
    boolean isDeclaration =
        code instanceof Construct.Statement statement && statement.form() == Form.DECLARATION;
    CLexer lexer = new CLexer(text.content().substring(code.startOffset(), code.endOffset()));
    int brackets = 0;
    while (lexer.next()) {
      boolean runs = !isDeclaration || brackets > 0;
      if (runs && wanted.test(lexer.text())) {
        return true;
      }
      if (lexer.symbol() == '[') {
        brackets++;
      } else if (lexer.symbol() == ']') {
        brackets--;
      }
    }
    return false;
  }
}
