package io.github.witnesskit.cli;

import io.github.witnesskit.boogie.Placement;
import io.github.witnesskit.source.CLexer;
import io.github.witnesskit.source.CLexer.Kind;
import io.github.witnesskit.source.CLiveTokens;
import io.github.witnesskit.source.CStrings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the {@link InlineCall}s of a C source, also in the bodies of its macros. */
final class InlineCalls {
  private final List<InlineCall> calls = new ArrayList<>();

  /** The names that can stand for several arguments. */
  private final Set<String> lists = new HashSet<>(Set.of("__VA_ARGS__", "__VA_OPT__"));

  private InlineCalls() {}

  static List<InlineCall> in(String source) {
    InlineCalls finder = new InlineCalls();
    finder.scan(new CLexer(source), false);
    return finder.calls;
  }

  private void scan(CLexer lexer, boolean inMacro) {
    String before = "";
    boolean more = CLiveTokens.next(lexer);
    while (more) {
      if (lexer.kind() == Kind.DIRECTIVE) {
        define(lexer);
      }
      int offset = lexer.start();
      String word = lexer.kind() == Kind.WORD ? lexer.text() : "";
      more = CLiveTokens.next(lexer);
      if (lexer.symbol() == '(' && word.contains("__SMACK_") && !before.equals("void")) {
        // Like SMACK, this knows a function by a part of its name.
        Stream.of(Placement.values())
            .filter(placement -> word.contains(placement.functionName()))
            .findFirst()
            .flatMap(placement -> call(lexer, offset, placement, word, inMacro))
            .ifPresent(calls::add);
      }
      before = word;
    }
  }

  private void define(CLexer directive) {
    CLexer macro = directive.directive();
    if (!macro.text().equals("define") || !macro.next()) {
      return;
    }
    String name = macro.text();
    String before = "";
    List<String> variadic = new ArrayList<>();
    for (int depth = 0, dots = 0; macro.next(); depth += macro.nesting()) {
      if (depth == 0 && (macro.symbol() == ',' || lists.contains(macro.text()))) {
        lists.add(name);
      }
      // GNU C can name the variable arguments, as in F(args...).
      dots = macro.symbol() == '.' ? dots + 1 : 0;
      before = dots == 0 ? macro.text() : before;
      if (dots == 3
          && CLexer.isWordPart(before.isEmpty() ? 0 : before.charAt(0))
          && lists.add(before)) {
        variadic.add(before);
      }
    }
    CLexer body = directive.directive();
    body.next();
    scan(body, true);
    variadic.forEach(lists::remove);
  }

  /** Reads from a call's {@code (} to its {@code )}. Empty if it turns out to be no such call. */
  private Optional<InlineCall> call(
      CLexer lexer, int offset, Placement placement, String name, boolean inMacro) {
    StringBuilder format = new StringBuilder();
    List<StringBuilder> arguments = new ArrayList<>(List.of(new StringBuilder()));
    String doubt = "";
    int depth = 0;
    for (int end = lexer.end();
        CLiveTokens.next(lexer)
            && depth + lexer.nesting() >= 0
            && !(depth == 0 && lexer.symbol() == ';');
        end = lexer.end()) {
      if (depth == 0 && lexer.symbol() == ',') {
        arguments.add(new StringBuilder());
        continue;
      }
      if (lexer.kind() == Kind.DIRECTIVE) {
        doubt = isMarker(lexer.directive()) ? doubt : "a directive stands among its arguments";
        continue;
      }
      StringBuilder argument = arguments.get(arguments.size() - 1);
      argument.append(argument.length() > 0 && lexer.start() > end ? " " : "").append(lexer.text());
      if (arguments.size() == 1 && lexer.kind() == Kind.STRING) {
        format.append(CStrings.value(lexer.text()));
      } else if (arguments.size() == 1 && lexer.nesting() == 0) {
        doubt = "its format is no string literal, but built by a macro or an expression";
      } else if (depth == 0 && doubt.isEmpty() && lists.contains(lexer.text())) {
        doubt = lexer.text() + " can stand for any number of arguments";
      }
      depth += lexer.nesting();
    }
    List<String> texts = arguments.stream().map(StringBuilder::toString).toList();
    boolean declaration = texts.get(0).startsWith("const char") || texts.get(0).startsWith("char ");
    if (declaration || !(name.equals(placement.functionName()) || texts.get(0).startsWith("\""))) {
      return Optional.empty();
    }
    if (doubt.isEmpty() && texts.contains("") && lexer.symbol() == ')') {
      return Optional.of(new InlineCall.Broken(offset, placement, "an argument is missing"));
    }
    if (lexer.symbol() != ')' && doubt.isEmpty()) {
      doubt = "the macro does not hold the whole call";
      if (!inMacro) {
        return Optional.of(new InlineCall.Broken(offset, placement, "the call has no closing )"));
      }
    }
    return Optional.of(
        doubt.isEmpty()
            ? new InlineCall.Literal(
                offset, placement, format.toString(), texts.subList(1, texts.size()))
            : new InlineCall.Opaque(offset, placement, doubt));
  }

  private static boolean isMarker(CLexer directive) {
    return directive.kind() == Kind.NUMBER || directive.text().equals("line");
  }
}
