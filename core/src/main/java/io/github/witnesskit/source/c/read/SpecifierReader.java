package io.github.witnesskit.source.c.read;

import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.c.CKeywords.Role;
import java.util.ArrayList;
import java.util.List;

/** Reads what a declaration says before its first declarator, such as {@code static const T}. */
final class SpecifierReader {
  /** The type that the declarators start from, and whether they name types. */
  record Specified(DeclaredType type, boolean isTypedef) {}

  private final UnitReader reader;
  private final Tokens tokens;

  SpecifierReader(UnitReader reader, Tokens tokens) {
    this.reader = reader;
    this.tokens = tokens;
  }

  Specified read() {
    List<String> keywords = new ArrayList<>(2);
    List<DeclaredType> named = new ArrayList<>(1);
    boolean typedef = false;
    boolean typed = false;
    boolean altered = false;
    while (true) {
      altered |= skipAttributes();
      Role role = tokens.role(tokens.at);
      if (role == Role.TYPEOF || (tokens.is("_Atomic") && tokens.is(tokens.at + 1, "("))) {
        tokens.skip();
        tokens.accept("(");
        named.add(DeclaredType.UNKNOWN);
        typed = true;
      } else if (role == Role.QUALIFIER || tokens.is("__extension__")) {
        typedef |= tokens.is("typedef");
        tokens.skip();
      } else if (role == Role.TYPE) {
        keywords.add(tokens.text(tokens.at++));
        typed = true;
      } else if (role == Role.TAG) {
        named.add(tagged());
        typed = true;
      } else if (tokens.isName(tokens.at) && isSpecifier(typed, !named.isEmpty())) {
        typed |= reader.meaning(tokens.at) == Meaning.TYPE;
        named.add(typeName(tokens.at++));
      } else {
        break;
      }
    }
    // Beside a type, a name is a macro, and may stand for "unsigned".
    if (altered || named.size() + Math.min(keywords.size(), 1) > 1) {
      return new Specified(DeclaredType.UNKNOWN, typedef);
    }
    return new Specified(named.isEmpty() ? DeclaredType.spelled(keywords) : named.get(0), typedef);
  }

  /** Passes attributes, and returns whether one of them changes the type's width. */
  boolean skipAttributes() {
    int from = tokens.at;
    while (tokens.role(tokens.at) == Role.ATTRIBUTE
        || (tokens.is("[") && tokens.is(tokens.at + 1, "["))) {
      if (!tokens.accept("[")) {
        tokens.skip();
        tokens.accept("(");
      }
    }
    for (int i = from; i < tokens.at; i++) {
      if (List.of("mode", "__mode__", "vector_size", "__vector_size__").contains(tokens.text(i))) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether the next name is a type or a macro, and not what is being declared.
   *
   * @param typed whether a type has certainly been read
   * @param named whether a name has been read that may be the type
   */
  private boolean isSpecifier(boolean typed, boolean named) {
    int next = tokens.at + 1;
    Meaning meaning = reader.meaning(tokens.at);
    Role role = tokens.role(next);
    if ((meaning == Meaning.TYPE && !typed)
        || tokens.is(next, "*")
        || (role.isSpecifier() && (role != Role.ATTRIBUTE || !(typed || named)))) {
      return true;
    }
    if (tokens.isName(next)) {
      return !(typed || named)
          || meaning == Meaning.MACRO
          || (reader.meaning(next) != Meaning.MACRO && (!typed || tokens.is(next + 1, "(")));
    }
    // No function returns a function, so in T (f)(void) the name is f.
    return !typed
        && tokens.is(next, "(")
        && (tokens.is(next + 1, "*") || tokens.is(tokens.after(next), "("));
  }

  private DeclaredType typeName(int token) {
    String name = tokens.text(token);
    return switch (reader.meaning(token)) {
      case TYPE -> reader.names.typeOf(name, tokens.start(token));
      case UNKNOWN, UNDECLARED -> new DeclaredType("", name.equals("bool") ? "_Bool" : name);
      case MACRO, IMPURE_MACRO, VARIABLE, OBJECT, FUNCTION -> DeclaredType.UNKNOWN;
    };
  }

  private DeclaredType tagged() {
    int first = tokens.at++;
    skipAttributes();
    // A macro for an attribute can stand before the tag.
    if (tokens.isName(tokens.at) && tokens.isName(tokens.at + 1) && tokens.is(tokens.at + 2, "{")) {
      tokens.skip();
    }
    String tag = tokens.isName(tokens.at) ? tokens.text(tokens.at++) : Integer.toString(first);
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
    boolean inEnum = false;
    for (int i = from; i < to; i++) {
      if (inEnum && tokens.is(i, "{")) {
        int close = tokens.after(i) - 1;
        for (int item = i + 1; item < close; item = tokens.after(item)) {
          if (tokens.isName(item) && (item == i + 1 || tokens.is(item - 1, ","))) {
            reader.names.declare(
                tokens.text(item), Meaning.VARIABLE, DeclaredType.UNKNOWN, tokens.end(item));
          }
        }
      }
      inEnum = tokens.is(i, "enum") || (inEnum && !tokens.is(i, ";") && !tokens.is(i, "{"));
    }
  }
}
