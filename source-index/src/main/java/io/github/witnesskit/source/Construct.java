package io.github.witnesskit.source;

import java.util.List;
import java.util.Optional;

/**
 * A piece of a program that a witness can point at. The kinds are those of the witness format. The
 * index makes one instance for each, so they are compared by identity.
 */
public interface Construct {
  SourceFile file();

  Range range();

  /** The character at which a witness points. Unless a kind says otherwise, it is the first. */
  default Position anchor() {
    return range().start();
  }

  /** The start of its {@link #range} as an offset, which may cost less than a line and column. */
  default int startOffset() {
    return range().start().offset();
  }

  /** The same for the end. */
  default int endOffset() {
    return range().end().offset();
  }

  /** The same for the {@link #anchor}. */
  default int anchorOffset() {
    return anchor().offset();
  }

  /**
   * The offset after its head, which reaches from its first character to its anchor. That of a
   * branch also has the keyword and the condition, so in {@code if (a) b(); else c();} it is {@code
   * if (a)}.
   */
  default int headEndOffset() {
    return anchorOffset() + 1;
  }

  /** The function around it, and the names that can be used there. */
  Scope scope();

  /** A call of any function or constructor. Its anchor is the {@code )}. */
  interface Call extends Construct {
    /** The function's plain name, such as {@code nondetInt}; empty for a call through a pointer. */
    Optional<String> callee();

    /**
     * Present if it is a nondet call: of {@code Verifier.nondet*} or {@code __VERIFIER_nondet_*}.
     */
    Optional<NondetType> nondetType();

    /**
     * Whether a macro makes the call, so that no character is its {@code )}. The range is then the
     * use of the macro, and the anchor the last character of that.
     */
    boolean isHidden();

    /** Present if it stands for the unknown calls of a macro that was not followed to its end. */
    default Optional<SourceException> exceededLimit() {
      return Optional.empty();
    }

    /** Whether it is known to start a thread, as {@code pthread_create} does. */
    boolean startsThread();

    /** The function where the thread that it starts begins, if an argument is just its name. */
    default Optional<String> threadFunction() {
      return Optional.empty();
    }

    /** Whether it is known to have no result. */
    boolean isVoid();

    /**
     * The statement that does nothing else with a variable than give it this call's result
     * unchanged, as {@code int x = f();} and {@code x = f();} do if both types are known to be
     * equal, or in Java if an integer is widened.
     */
    Optional<Assignment> assignment();
  }

  /** See {@link Call#assignment}. The variable is a plain name, never a member or an element. */
  record Assignment(Statement statement, String variable, boolean declares) {}

  /**
   * A statement, or a declaration in a block, with all that is nested in it. A function's body is
   * one. In Java also a field, an enum constant, and the expression that is a lambda's body.
   */
  interface Statement extends Construct {
    /** What a statement is. */
    enum Form {
      /**
       * Braces, or a Java label with its statement. They run no code of their own, so no violation
       * is theirs.
       */
      BLOCK,
      DECLARATION,
      EXPRESSION,
      RETURN,
      /** Java's {@code assert}. */
      ASSERT,
      THROW,
      GOTO,
      OTHER;

      /** Whether the statement itself can throw, and not only what it evaluates. */
      public boolean throwsItself() {
        return this == ASSERT || this == THROW;
      }
    }

    Form form();

    /** Whether it is the declaration in the head of a C {@code for}, and so stands in no block. */
    default boolean isClause() {
      return false;
    }

    /** Whether it stands in the arguments of a C macro, as {@code x++;} in {@code ONCE(x++;)}. */
    default boolean isInMacroArgument() {
      return false;
    }

    /**
     * The statement before it in its block, if control gets here only from the end of that one. So
     * it is empty after a label or a {@code case}.
     */
    Optional<Statement> previous();
  }

  /**
   * An expression that is no part of another: an initialiser, a condition, a clause of a {@code
   * for}, a returned or thrown value, or that of an expression statement.
   */
  interface FullExpression extends Construct {
    /** The innermost statement around it. */
    Statement statement();
  }

  /**
   * An {@code if}, {@code while}, {@code for} or {@code switch}, or a conditional expression. Its
   * anchor is its first keyword or the {@code ?}.
   */
  interface Branch extends Construct {
    /** The keyword or {@code ?} next to its condition: the anchor, or a do loop's {@code while}. */
    Position keyword();

    boolean isSwitch();

    /** The controlling expression. {@code for (;;)} and Java's for-each have none. */
    Optional<Range> condition();

    /** Whether the condition is one test, with no {@code &&}, {@code ||} or {@code ?} in it. */
    boolean isOneTest();

    @Override
    default int headEndOffset() {
      int conditionEnd = condition().map(test -> test.end().offset()).orElse(0);
      return Math.max(keyword().offset() + 1, conditionEnd);
    }
  }

  /** A {@code for}, {@code while} or {@code do}. Its scope is that of its condition. */
  interface Loop extends Construct {}

  /** The definition of a function, method or constructor. Its scope has the parameters. */
  interface Function extends Construct {
    /** The plain name; {@code <init>} for a constructor. */
    String name();

    /** From the opening brace to the closing one. */
    Range body();

    List<String> parameters();

    /** Whether it is known to have no result. */
    boolean isVoid();
  }
}
