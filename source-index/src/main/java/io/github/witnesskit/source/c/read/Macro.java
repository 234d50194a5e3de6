package io.github.witnesskit.source.c.read;

import io.github.witnesskit.source.c.lex.CKeywords;
import io.github.witnesskit.source.c.lex.CLexer;
import io.github.witnesskit.source.c.lex.CLexer.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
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

  /** Every word of the body, also the members and the pieces that {@code ##} joins. */
  final Set<String> spelled = new HashSet<>();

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

  private final List<String> parameters = new ArrayList<>();
  private boolean isVariadic;

  /** The parameters that are whole statements, as {@code s} is in {@code do { s; } while (0)}. */
  private final Set<String> statements = new HashSet<>();

  /** Takes a cursor that stands on the macro's name. */
  Macro(CLexer lexer) {
    name = lexer.text();
    int nameEnd = lexer.end();
    lexer.next();
    // With a blank, as in #define N (1), the parenthesis is part of the body.
    takesArguments = lexer.symbol() == '(' && lexer.start() == nameEnd;
    if (takesArguments) {
      readParameters(lexer);
    }
    int nonBrackets = parameters.size() + readBody(lexer, new HashSet<>(parameters));
    isOneName = nonBrackets == 1 && words.size() == 1;
  }

  private void readParameters(CLexer lexer) {
    boolean isNamed = false;
    while (lexer.next() && lexer.symbol() != ')') {
      if (lexer.kind() == Kind.WORD) {
        parameters.add(lexer.text());
      } else if (lexer.text().startsWith(".") && !isVariadic) {
        isVariadic = true;
        if (!isNamed) {
          parameters.add("__VA_ARGS__"); // GNU C can also name them: rest...
        }
      }
      isNamed = lexer.kind() == Kind.WORD;
    }
    lexer.next();
  }

  /** Whether the argument with this number, from 0, and all after it go to one parameter. */
  boolean isVariadicFrom(int number) {
    return isVariadic && number == parameters.size() - 1;
  }

  /** Whether the argument with this number becomes a statement, even without a semicolon. */
  boolean makesStatementOf(int number) {
    return number < parameters.size() && statements.contains(parameters.get(number));
  }

  /** Whether it can stand for the type in {@code M x;}. */
  boolean mayBeType() {
    return !controls && !takesArguments;
  }

  /** Whether two definitions make the same calls and assignments. */
  boolean actsLike(Macro other) {
    return isOneName == other.isOneName && assigns == other.assigns && words.equals(other.words);
  }

  /** Returns how many of its tokens are no brackets. */
  private int readBody(CLexer lexer, Set<String> parameters) {
    int nonBrackets = 0;
    String before = "";
    Deque<String> brackets = new ArrayDeque<>();
    while (lexer.kind() != Kind.END) {
      String token = lexer.text();
      boolean isName = lexer.kind() == Kind.WORD && CKeywords.isName(token);
      if (lexer.nesting() == 0) {
        nonBrackets++;
      }
      if (lexer.kind() == Kind.WORD) {
        spelled.add(token);
      }
      if (lexer.nesting() > 0) {
        brackets.push(token);
      } else if (lexer.nesting() < 0) {
        brackets.poll();
      }
      noteEffect(before, token);
      lexer.next();
      boolean amongStatements = brackets.isEmpty() || brackets.element().equals("{");
      boolean endsStatement = lexer.symbol() == ';' || lexer.kind() == Kind.END;
      if (amongStatements
          && endsStatement
          && parameters.contains(token)
          && precedesStatement(before)) {
        statements.add(token);
      }
      last = null;
      if (isName) {
        boolean isSpelled = !parameters.contains(token) && standsAlone(before, lexer.text());
        last = isSpelled ? token : UNSPELLED;
        words.put(last, lexer.symbol() == '(' || words.getOrDefault(last, false));
      }
      before = token;
    }
    return nonBrackets;
  }

  /** A {@code )} does not count, as it may end a cast. */
  private static boolean precedesStatement(String token) {
    return switch (token) {
      case "{", ";", "else", "do" -> true;
      default -> false;
    };
  }

  /** The {@code f} of {@code s.f}, {@code p->f}, {@code a##f} or {@code f##a} is no function. */
  private static boolean standsAlone(String before, String after) {
    return switch (before) {
      case ".", "->", "##" -> false;
      default -> !after.equals("##");
    };
  }

  private void noteEffect(String before, String token) {
    tests |= CKeywords.isTest(token);
    assigns |= CKeywords.isAssignment(token);
    switch (token) {
      case ";" -> controls = true;
      case "++", "--" -> assigns = true;
      // GNU C's f(a, ##__VA_ARGS__) only drops the comma.
      case "##" -> pastes |= !before.equals(",");
      default -> {}
    }
    switch (CKeywords.roleOf(token)) {
      case STATEMENT -> controls = true;
      case SIZEOF, TYPEOF -> measures = true;
      default -> {}
    }
  }
}
