package io.github.witnesskit.replay.c.expansion;

import io.github.witnesskit.Value;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.c.lex.CLexer;
import io.github.witnesskit.source.c.lex.CLexer.Kind;
import io.github.witnesskit.source.literal.CLiterals;
import io.github.witnesskit.task.TypedValues;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the numbers and characters of a C source. */
public final class Constants {
  private Constants() {}

  /** Their values, also of those in macros, each once. */
  public static List<Value> in(SourceText text) {
    Set<String> literals = new LinkedHashSet<>();
    scan(new CLexer(text.content()), literals);
    return literals.stream()
        .flatMap(literal -> CLiterals.parse(literal).stream())
        .map(TypedValues::valueOf)
        .distinct()
        .toList();
  }

  private static void scan(CLexer lexer, Set<String> literals) {
    for (char before = 0; lexer.nextLive(); before = lexer.symbol()) {
      if (lexer.kind() == Kind.DIRECTIVE && lexer.directive().text().equals("define")) {
        scan(lexer.directive(), literals);
      } else if (lexer.kind() == Kind.NUMBER || lexer.kind() == Kind.CHARACTER) {
        literals.add(lexer.text());
        if (before == '-') {
          literals.add("-" + lexer.text());
        }
      }
    }
  }
}
