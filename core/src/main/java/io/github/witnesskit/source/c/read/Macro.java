package io.github.witnesskit.source.c.read;

import io.github.witnesskit.source.c.CKeywords;
import io.github.witnesskit.source.c.CKeywords.Role;
import io.github.witnesskit.source.c.CLexer;
import io.github.witnesskit.source.c.CLexer.Kind;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one {@code #define} says. */
final class Macro {
  /** Stands for a called name that the definition does not spell: a parameter, or a pasted one. */
  static final String UNSPELLED = "";

  final String name;
  final boolean takesArguments;

  /** The names in the body, each with whether a {@code (} follows it somewhere. */
  final Map<String, Boolean> words = new LinkedHashMap<>();

  /** The name in which the body ends, so that a {@code (} after the macro calls it. */
  @Nullable String last;

  /** Whether it has nothing but one name and brackets. */
  final boolean isOneName;

  /** Whether it has {@code &&}, {@code ||} or {@code ?}. */
  boolean tests;

  /** Whether it has a keyword or the punctuation of a statement, and so is no type. */
  boolean controls;

  boolean pastes;

  /** Whether it has an assignment, {@code ++} or {@code --}. */
  boolean assigns;

  /** Whether it has an operator such as {@code sizeof}, whose operand is not evaluated. */
  boolean measures;

  /** The definition that another branch of an {@code #if} gives the name. */
  @Nullable Macro alternative;

  /** Takes a cursor that stands on the macro's name. */
  Macro(CLexer lexer) {
    name = lexer.text();
    int nameEnd = lexer.end();
    lexer.next();
    takesArguments = lexer.symbol() == '(' && lexer.start() == nameEnd;
    Set<String> parameters = new HashSet<>();
    if (takesArguments) {
      while (lexer.next() && lexer.symbol() != ')') {
        parameters.add(lexer.text());
      }
      lexer.next();
    }
    int others = parameters.size();
    for (String before = ""; lexer.kind() != Kind.END; ) {
      String token = lexer.text();
      boolean named = lexer.kind() == Kind.WORD && CKeywords.isName(token);
      others += lexer.nesting() == 0 ? 1 : 0;
      tests |= CKeywords.isTest(token);
      controls |= token.equals(";") || CKeywords.roleOf(token) == Role.STATEMENT;
      assigns |= CKeywords.isAssignment(token) || token.equals("++") || token.equals("--");
      measures |= CKeywords.roleOf(token) == Role.SIZEOF || CKeywords.roleOf(token) == Role.TYPEOF;
      pastes |= token.equals("##") && !before.equals(",");
      lexer.next();
      boolean spelled =
          !parameters.contains(token)
              && !before.equals("##")
              && !before.equals(".")
              && !before.equals("->")
              && !lexer.text().equals("##");
      last = !named ? null : spelled ? token : UNSPELLED;
      if (last != null) {
        words.put(last, lexer.symbol() == '(' || words.getOrDefault(last, false));
      }
      before = token;
    }
    isOneName = others == 1 && words.size() == 1;
  }
}
