package io.github.witnesskit.source.c.read;

import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.c.lex.CKeywords.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads what a declaration says before its first declarator, such as {@code static const T}. */
final class SpecifierReader {
  /**
   * The type that the declarators start from, and whether they name types.
   *
   * @param mayLackType whether the type may still follow, as it does after a macro for {@code
   *     extern}
   */
  record Specified(DeclaredType type, boolean isTypedef, boolean mayLackType) {}

  /** How much of a type the specifiers so far have given. */
  private enum TypeSoFar {
    NONE,
    /** A name that may be a type of an unread header, or a macro such as {@code EXPORT}. */
    POSSIBLE,
    CERTAIN
  }

  private static final Set<String> WIDTH_ATTRIBUTES =
      Set.of("mode", "__mode__", "vector_size", "__vector_size__");

  private final UnitReader reader;
  private final Tokens tokens;

  SpecifierReader(UnitReader reader, Tokens tokens) {
    this.reader = reader;
    this.tokens = tokens;
  }

  Specified read() {
    List<String> keywords = new ArrayList<>(2);
    List<DeclaredType> named = new ArrayList<>(1);
    boolean isTypedef = false;
    boolean altered = false;
    TypeSoFar soFar = TypeSoFar.NONE;
    while (true) {
      altered |= skipAttributes();
      Role role = tokens.role(tokens.at);
      if (role == Role.TYPEOF || tokens.are(tokens.at, "_Atomic", "(")) {
        tokens.skip();
        tokens.accept("(");
        named.add(DeclaredType.UNKNOWN);
        soFar = TypeSoFar.CERTAIN;
      } else if (role.isModifier() || tokens.is("__extension__")) {
        isTypedef |= tokens.is("typedef");
        tokens.skip();
      } else if (role == Role.TYPE) {
        keywords.add(tokens.text(tokens.at++));
        soFar = TypeSoFar.CERTAIN;
      } else if (role == Role.TAG) {
        named.add(tagged());
        soFar = TypeSoFar.CERTAIN;
      } else if (tokens.isName(tokens.at) && isSpecifierNext(soFar)) {
        if (reader.meaning(tokens.at) == Meaning.TYPE) {
          soFar = TypeSoFar.CERTAIN;
        } else if (soFar == TypeSoFar.NONE) {
          soFar = TypeSoFar.POSSIBLE;
        }
        named.add(typeName(tokens.at++));
      } else {
        break;
      }
    }
    return new Specified(
        altered ? DeclaredType.UNKNOWN : type(keywords, named),
        isTypedef,
        soFar == TypeSoFar.POSSIBLE);
  }

  private static DeclaredType type(List<String> keywords, List<DeclaredType> named) {
    if (named.isEmpty()) {
      return DeclaredType.spelled(keywords);
    }
    if (named.size() == 1 && keywords.isEmpty()) {
      return named.get(0);
    }
    // In U int x; the name is a macro, and may stand for "unsigned".
    return DeclaredType.UNKNOWN;
  }

  /** Passes attributes, and returns whether one of them changes the type's width. */
  boolean skipAttributes() {
    int from = tokens.at;
    while (tokens.role(tokens.at) == Role.ATTRIBUTE || tokens.are(tokens.at, "[", "[")) {
      if (!tokens.accept("[")) {
        tokens.skip();
        tokens.accept("(");
      }
    }
    for (int i = from; i < tokens.at; i++) {
      if (WIDTH_ATTRIBUTES.contains(tokens.text(i))) {
        return true;
      }
    }
    return false;
  }

  /** Whether the next name is a type or a macro, and not what is being declared. */
  private boolean isSpecifierNext(TypeSoFar soFar) {
    int next = tokens.at + 1;
    if (soFar != TypeSoFar.CERTAIN && reader.meaning(tokens.at) == Meaning.TYPE) {
      return true;
    }
    if (tokens.role(next) == Role.ATTRIBUTE) {
      return soFar == TypeSoFar.NONE; // T __attribute__((unused)) x;
    }
    if (tokens.is(next, "*") || tokens.role(next).isSpecifier()) {
      return true; // T *x; or EXPORT int x;
    }
    if (tokens.isName(next)) {
      return isFirstOfTwoNamesSpecifier(soFar);
    }
    if (soFar == TypeSoFar.CERTAIN || !tokens.is(next, "(")) {
      return false;
    }
    // T (*p)[3]; or T (f)(void); as no function returns a function.
    return tokens.is(next + 1, "*") || tokens.is(tokens.after(next), "(");
  }

  private boolean isFirstOfTwoNamesSpecifier(TypeSoFar soFar) {
    int second = tokens.at + 1;
    if (soFar == TypeSoFar.NONE || reader.isMacro(tokens.at)) {
      return true; // T x; or int MACRO x;
    }
    if (reader.isMacro(second)) {
      // API T NAME(f)(void); but int x MACRO;
      return tokens.is(second + 1, "(") && tokens.is(tokens.after(second + 1), "(");
    }
    // EXPORT T x; or int API f(void);
    return soFar == TypeSoFar.POSSIBLE || tokens.is(second + 1, "(");
  }

  private DeclaredType typeName(int token) {
    String name = tokens.text(token);
    return switch (reader.meaning(token)) {
      case TYPE -> reader.names.typeOf(name, tokens.start(token));
      case UNKNOWN, UNDECLARED, OUT_OF_SCOPE ->
          new DeclaredType("", name.equals("bool") ? "_Bool" : name);
      case MACRO, IMPURE_MACRO, VARIABLE, OBJECT, FUNCTION -> DeclaredType.UNKNOWN;
    };
  }

  /** Reads a struct, union or enum. */
  private DeclaredType tagged() {
    int first = tokens.at++;
    skipAttributes();
    // In struct PACKED s {...}, a macro for an attribute stands before the tag.
    boolean hasTwoNames = tokens.isName(tokens.at) && tokens.isName(tokens.at + 1);
    if (hasTwoNames && tokens.is(tokens.at + 2, "{")) {
      tokens.skip();
    }
    // A type without a tag is known by where it stands.
    String tag = tokens.isName(tokens.at) ? tokens.text(tokens.at++) : Integer.toString(first);
    // Pass the underlying type of enum e : long {...}.
    if (tokens.is(first, "enum") && tokens.accept(":")) {
      while (tokens.role(tokens.at) == Role.TYPE || tokens.isName(tokens.at)) {
        tokens.skip();
      }
    }
    if (tokens.accept("{")) {
      declareConstants(first, tokens.at);
    }
    return new DeclaredType("", tokens.text(first) + " " + tag);
  }

  /** The constants of an enum in a struct belong to the scope around the struct. */
  private void declareConstants(int from, int to) {
    boolean afterEnum = false;
    for (int i = from; i < to; i++) {
      if (afterEnum && tokens.is(i, "{")) {
        declareEnumerators(i);
      }
      if (tokens.is(i, "enum")) {
        afterEnum = true;
      } else if (tokens.isEither(i, ";", "{")) {
        afterEnum = false;
      }
    }
  }

  /** Declares the A and B of <code>{A, B = C}</code>. */
  private void declareEnumerators(int open) {
    int close = tokens.after(open) - 1;
    for (int item = open + 1; item < close; item = tokens.after(item)) {
      if (tokens.isName(item) && tokens.isEither(item - 1, "{", ",")) {
        reader.names.declare(
            tokens.text(item), Meaning.VARIABLE, DeclaredType.UNKNOWN, tokens.end(item));
      }
    }
  }
}
