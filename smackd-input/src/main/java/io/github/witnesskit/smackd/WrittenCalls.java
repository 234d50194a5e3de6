package io.github.witnesskit.smackd;

import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.c.lex.CKeywords;
import io.github.witnesskit.source.c.lex.CLexer;
import io.github.witnesskit.source.c.lex.CLexer.Kind;
import io.github.witnesskit.source.c.lex.StringLiterals;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the {@link WrittenCall}s of a C source, also in the bodies of its macros. */
final class WrittenCalls {
  /**
   * A call as its text spells it, before any preprocessing.
   *
   * @param start the first character of the function's name
   * @param arguments the text of each, with one space for any blanks and comments. There is at
   *     least one, which may be empty
   * @param firstString the value of the first argument, if that has nothing but string literals
   * @param isClosed whether it has its {@code )}
   * @param doubt why the preprocessor may change the arguments or their number, if it may
   */
  record WrittenCall(
      String function,
      Position start,
      List<String> arguments,
      Optional<String> firstString,
      boolean isClosed,
      Optional<String> doubt) {}

  /** Where a call stands. */
  private enum Setting {
    CODE,
    MACRO_BODY
  }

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
  static List<WrittenCall> in(SourceText text, Predicate<String> functions) {
    WrittenCalls finder = new WrittenCalls(text, functions);
    finder.scan(new CLexer(text.content()), Setting.CODE);
    return finder.calls;
  }

  private void scan(CLexer lexer, Setting setting) {
    String before = "";
    boolean more = lexer.nextLive();
    while (more) {
      if (lexer.kind() == Kind.DIRECTIVE) {
        define(lexer);
      }
      int offset = lexer.start();
      String word = lexer.kind() == Kind.WORD ? lexer.text() : "";
      more = lexer.nextLive();
      if (lexer.symbol() == '(' && isWanted(before, word)) {
        call(lexer, offset, word, setting);
      }
      before = word;
    }
  }

  private boolean isWanted(String before, String word) {
    if (CKeywords.roleOf(before).isSpecifier()) {
      return false; // In void f(x); the name is being declared.
    }
    return CKeywords.isName(word) && functions.test(word);
  }

  /** Notes whether a macro is a list, as {@code #define PAIR a, b} is, and scans its body. */
  private void define(CLexer directive) {
    CLexer macro = directive.directive();
    if (!macro.text().equals("define") || !macro.next()) {
      return;
    }
    String name = macro.text();
    String before = "";
    List<String> variadic = new ArrayList<>();
    for (int depth = 0; macro.next(); depth += macro.nesting()) {
      boolean makesList = macro.symbol() == ',' || lists.contains(macro.text());
      if (depth == 0 && makesList) {
        lists.add(name);
      }
      // GNU C can name the variable arguments, as in F(args...).
      boolean namesRest = macro.text().equals("...") && CKeywords.isName(before);
      if (namesRest && lists.add(before)) {
        variadic.add(before);
      }
      before = macro.text();
    }
    CLexer body = directive.directive();
    body.next();
    scan(body, Setting.MACRO_BODY);
    variadic.forEach(lists::remove);
  }

  /** Reads from a call's {@code (} to its {@code )}, and keeps it unless it is a declaration. */
  private void call(CLexer lexer, int offset, String function, Setting setting) {
    Arguments arguments = new Arguments(lexer);
    arguments.read();
    if (arguments.areParameters) {
      return;
    }
    boolean isClosed = lexer.symbol() == ')';
    if (!isClosed && setting == Setting.MACRO_BODY) {
      arguments.doubt("the macro does not hold the whole call");
    }
    calls.add(
        new WrittenCall(
            function,
            text.position(offset),
            arguments.texts.stream().map(StringBuilder::toString).toList(),
            arguments.firstString(),
            isClosed,
            Optional.ofNullable(arguments.doubt)));
  }

  /** What stands in one pair of parentheses. */
  private final class Arguments {
    private final CLexer lexer;
    private final List<StringBuilder> texts = new ArrayList<>(List.of(new StringBuilder()));
    private final StringBuilder firstValue = new StringBuilder();
    private boolean firstIsString = true;

    /** Whether a type comes first, as in {@code T f(const char *s);}. */
    private boolean areParameters;

    private @Nullable String doubt;
    private int depth;

    /** Takes a cursor that stands on the {@code (}. */
    Arguments(CLexer lexer) {
      this.lexer = lexer;
    }

    void read() {
      int previousEnd = lexer.end();
      while (lexer.nextLive() && !isAtEnd()) {
        if (depth == 0 && lexer.symbol() == ',') {
          texts.add(new StringBuilder());
        } else if (lexer.kind() != Kind.DIRECTIVE) {
          takeToken(previousEnd);
        } else if (!isMarker(lexer.directive())) {
          doubt = "a directive stands among its arguments";
        }
        previousEnd = lexer.end();
      }
    }

    Optional<String> firstString() {
      return firstIsString ? Optional.of(firstValue.toString()) : Optional.empty();
    }

    /** Keeps a reason, unless there is an earlier one. */
    void doubt(String reason) {
      if (doubt == null) {
        doubt = reason;
      }
    }

    /** A semicolon ends a call that is never closed. */
    private boolean isAtEnd() {
      boolean mayEnd = lexer.nesting() < 0 || lexer.symbol() == ';';
      return depth == 0 && mayEnd;
    }

    private void takeToken(int previousEnd) {
      String token = lexer.text();
      StringBuilder argument = texts.get(texts.size() - 1);
      if (texts.size() == 1) {
        takeInFirst(token);
      } else if (depth == 0 && lists.contains(token)) {
        doubt(token + " can stand for any number of arguments");
      }
      if (!argument.isEmpty() && lexer.start() > previousEnd) {
        argument.append(' ');
      }
      argument.append(token);
      depth += lexer.nesting();
    }

    private void takeInFirst(String token) {
      if (texts.get(0).isEmpty()) {
        areParameters = CKeywords.roleOf(token).isSpecifier();
      }
      if (lexer.kind() == Kind.STRING && token.startsWith("\"")) {
        firstValue.append(StringLiterals.value(token));
      } else if (lexer.nesting() == 0) {
        firstIsString = false;
      }
    }
  }

  private static boolean isMarker(CLexer directive) {
    return directive.kind() == Kind.NUMBER || directive.text().equals("line");
  }
}
