package io.github.witnesskit.source;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known inside one pair of brackets while a C source is read. It tells statements and full
 * expressions apart by their punctuation, without types and without expanding macros.
 */
final class CScope {
  /** What the brackets hold. */
  enum Kind {
    FILE,
    BLOCK,
    /** The parentheses after {@code if}, {@code for}, {@code while} or {@code switch}. */
    HEADER,
    /** The braces of an initializer. */
    LIST,
    /** Anything else, which is part of the unit around it. */
    GROUP
  }

  /** How far the current statement or declaration has come. */
  private enum State {
    NEW,
    /** One name, which may be a label or a type. */
    NAMED,
    /** A keyword that a header follows. */
    CONTROL,
    CASE,
    DECLARATOR,
    BEFORE_INITIALIZER,
    INITIALIZER,
    EXPRESSION
  }

  static final int NO_UNIT = -1;

  private static final Set<String> TAGS = Set.of("struct", "union", "enum");
  private static final Set<String> UNEVALUATING =
      Set.of("sizeof", "typeof", "__typeof", "__typeof__");

  /** The words that start a declaration, and that name no function if a {@code (} follows. */
  static final Set<String> SPECIFIERS =
      Set.of(
          ("void char short int long float double signed unsigned _Bool struct union enum const"
                  + " volatile static extern register auto typedef inline _Atomic _Alignas typeof"
                  + " __typeof __typeof__ __attribute __attribute__ __declspec")
              .split(" ", -1));

  final Kind kind;
  final @Nullable CScope outer;
  final int depth;

  /** False within the operand of {@code sizeof} or {@code typeof}, where no call is made. */
  boolean evaluated;

  private State state;
  private int statement;
  private int unit;
  private boolean mayDeclare;

  /** Whether a brace would start the members of a struct, union or enum. */
  private boolean tagged;

  /** Whether the latest parentheses followed a name, as those of a function or macro do. */
  private boolean afterName;

  CScope(Kind kind, @Nullable CScope outer) {
    this.kind = kind;
    this.outer = outer;
    depth = outer == null ? 0 : outer.depth + 1;
    evaluated = outer == null || outer.evaluated;
    statement = outer == null || kind == Kind.BLOCK ? NO_UNIT : outer.unit;
    unit = statement;
    state = kind == Kind.LIST ? State.BEFORE_INITIALIZER : State.NEW;
    mayDeclare = kind == Kind.BLOCK;
  }

  CScope copy() {
    CScope copy = new CScope(kind, outer);
    copy.evaluated = evaluated;
    copy.state = state;
    copy.statement = statement;
    copy.unit = unit;
    copy.mayDeclare = mayDeclare;
    copy.tagged = tagged;
    copy.afterName = afterName;
    return copy;
  }

  /** Whether a word before a {@code (} is the name of a function or macro. */
  static boolean isName(String word) {
    return !word.isEmpty() && !SPECIFIERS.contains(word) && !word.equals("return");
  }

  /** Whether the name that was just taken is being declared, and not used. */
  boolean declares() {
    return state == State.DECLARATOR;
  }

  /** The start of the latest statement or declaration. */
  int statement() {
    return statement;
  }

  /** The start of the unit that the latest token is part of. */
  int unit() {
    return unit;
  }

  /**
   * Takes a token other than a closing bracket.
   *
   * @param word the token if it is a word, or else empty
   */
  void take(int offset, String word, char symbol) {
    if (kind == Kind.GROUP || (kind == Kind.BLOCK && takeKeyword(offset, word))) {
      return;
    }
    tagged = TAGS.contains(word) || (tagged && symbol != '=' && symbol != ';');
    afterName &= symbol == '{';
    state =
        switch (state) {
          case NEW -> begin(offset, word, symbol);
          case NAMED -> named(word, symbol);
          case CASE -> symbol == ':' ? State.NEW : state;
          case DECLARATOR -> symbol == '=' ? State.BEFORE_INITIALIZER : state;
          case BEFORE_INITIALIZER -> beginInitializer(offset, symbol);
          case INITIALIZER, CONTROL, EXPRESSION -> state;
        };
    if (symbol == ';') {
      state = State.NEW;
      mayDeclare = kind == Kind.BLOCK;
    } else if (symbol == ',' && (state == State.INITIALIZER || state == State.BEFORE_INITIALIZER)) {
      state = kind == Kind.LIST ? State.BEFORE_INITIALIZER : State.DECLARATOR;
      unit = statement;
    }
  }

  /** The scope inside the opening bracket that was just taken, given the token before it. */
  CScope open(char bracket, String wordBefore, char symbolBefore) {
    if (bracket == '{') {
      return new CScope(insideBraces(symbolBefore), this);
    }
    afterName = bracket == '(' && isName(wordBefore);
    tagged &= !afterName;
    if (state != State.CONTROL) {
      CScope group = new CScope(Kind.GROUP, this);
      group.evaluated &= !UNEVALUATING.contains(wordBefore);
      return group;
    }
    state = State.NEW;
    CScope header = new CScope(Kind.HEADER, this);
    header.mayDeclare = wordBefore.equals("for");
    return header;
  }

  private Kind insideBraces(char symbolBefore) {
    if (state == State.BEFORE_INITIALIZER) {
      return kind == Kind.FILE ? Kind.GROUP : Kind.LIST;
    }
    if (kind == Kind.GROUP) {
      return symbolBefore == '(' ? Kind.BLOCK : Kind.GROUP; // GNU's statement expression.
    }
    // A block also follows a macro that stands for the header of a loop.
    boolean block =
        kind == Kind.FILE
            ? !tagged && state != State.INITIALIZER
            : state == State.NEW || state == State.NAMED || afterName;
    state = block ? State.NEW : state;
    return block ? Kind.BLOCK : Kind.GROUP;
  }

  /** These start a statement even after a macro that needs no semicolon. */
  private boolean takeKeyword(int offset, String word) {
    State next =
        switch (word) {
          case "if", "for", "while", "switch" -> State.CONTROL;
          case "return", "goto", "break", "continue" -> State.EXPRESSION;
          case "do", "else" -> State.NEW;
          case "case" -> State.CASE;
          default -> null;
        };
    if (next != null) {
      state = next;
      statement = word.equals("else") ? NO_UNIT : offset;
      unit = statement;
    }
    return next != null;
  }

  private State begin(int offset, String word, char symbol) {
    boolean empty = symbol == '{' || symbol == ';';
    statement = empty ? NO_UNIT : offset;
    unit = statement;
    if (empty) {
      return State.NEW;
    }
    if (kind == Kind.FILE || SPECIFIERS.contains(word)) {
      return State.DECLARATOR;
    }
    return mayDeclare && !word.isEmpty() ? State.NAMED : State.EXPRESSION;
  }

  private static State named(String word, char symbol) {
    return switch (symbol) {
      case ':' -> State.NEW;
      case '*', '{' -> State.NAMED;
      default -> word.isEmpty() ? State.EXPRESSION : State.DECLARATOR;
    };
  }

  private State beginInitializer(int offset, char symbol) {
    if (kind == Kind.LIST && (symbol == '.' || symbol == '[')) {
      return State.DECLARATOR;
    }
    if (symbol == '{' || symbol == ',' || symbol == ';') {
      return State.BEFORE_INITIALIZER;
    }
    unit = offset;
    return State.INITIALIZER;
  }
}
