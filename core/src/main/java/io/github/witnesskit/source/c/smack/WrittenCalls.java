package io.github.witnesskit.source.c.smack;

import io.github.witnesskit.source.CIndex.WrittenCall;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.c.CKeywords;
import io.github.witnesskit.source.c.CLexer;
import io.github.witnesskit.source.c.CLexer.Kind;
import io.github.witnesskit.source.c.lex.StringLiterals;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the {@link WrittenCall}s of a C source, also in the bodies of its macros. */
public final class WrittenCalls {
  private final SourceText text;
  private final Predicate<String> functions;
  private final List<WrittenCall> calls = new ArrayList<>();

  /** The names that can stand for several arguments. */
  private final Set<String> lists = new HashSet<>(Set.of("__VA_ARGS__", "__VA_OPT__"));

  private WrittenCalls(SourceText text, Predicate<String> functions) {
    this.text = text;
    this.functions = functions;
  }

  /** The calls of some functions, by their names. */
  public static List<WrittenCall> in(SourceText text, Predicate<String> functions) {
    WrittenCalls finder = new WrittenCalls(text, functions);
    finder.scan(new CLexer(text.content()), false);
    return finder.calls;
  }

  private void scan(CLexer lexer, boolean inMacro) {
    String before = "";
    boolean more = lexer.nextLive();
    while (more) {
      if (lexer.kind() == Kind.DIRECTIVE) {
        define(lexer);
      }
      int offset = lexer.start();
      String word = lexer.kind() == Kind.WORD ? lexer.text() : "";
      more = lexer.nextLive();
      // After a type, the name is being declared.
      if (lexer.symbol() == '('
          && CKeywords.isName(word)
          && !CKeywords.roleOf(before).isSpecifier()
          && functions.test(word)) {
        call(lexer, offset, word, inMacro);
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
    for (int depth = 0; macro.next(); depth += macro.nesting()) {
      if (depth == 0 && (macro.symbol() == ',' || lists.contains(macro.text()))) {
        lists.add(name);
      }
      // GNU C can name the variable arguments, as in F(args...).
      if (macro.text().equals("...") && CKeywords.isName(before) && lists.add(before)) {
        variadic.add(before);
      }
      before = macro.text();
    }
    CLexer body = directive.directive();
    body.next();
    scan(body, true);
    variadic.forEach(lists::remove);
  }

  /** Reads from a call's {@code (} to its {@code )}, and keeps it unless it is a declaration. */
  private void call(CLexer lexer, int offset, String function, boolean inMacro) {
    StringBuilder string = new StringBuilder();
    boolean isString = true;
    boolean declares = false;
    List<StringBuilder> arguments = new ArrayList<>(List.of(new StringBuilder()));
    String doubt = null;
    int depth = 0;
    for (int end = lexer.end();
        lexer.nextLive() && depth + lexer.nesting() >= 0 && !(depth == 0 && lexer.symbol() == ';');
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
      declares |=
          arguments.size() == 1
              && argument.length() == 0
              && CKeywords.roleOf(lexer.text()).isSpecifier();
      argument.append(argument.length() > 0 && lexer.start() > end ? " " : "").append(lexer.text());
      if (arguments.size() == 1 && lexer.kind() == Kind.STRING && lexer.text().startsWith("\"")) {
        string.append(StringLiterals.value(lexer.text()));
      } else if (arguments.size() == 1 && lexer.nesting() == 0) {
        isString = false;
      } else if (depth == 0 && doubt == null && lists.contains(lexer.text())) {
        doubt = lexer.text() + " can stand for any number of arguments";
      }
      depth += lexer.nesting();
    }
    boolean closed = lexer.symbol() == ')';
    if (!closed && inMacro && doubt == null) {
      doubt = "the macro does not hold the whole call";
    }
    if (!declares) {
      calls.add(
          new WrittenCall(
              function,
              text.position(offset),
              arguments.stream().map(StringBuilder::toString).toList(),
              isString ? Optional.of(string.toString()) : Optional.empty(),
              closed,
              Optional.ofNullable(doubt)));
    }
  }

  private static boolean isMarker(CLexer directive) {
    return directive.kind() == Kind.NUMBER || directive.text().equals("line");
  }
}
