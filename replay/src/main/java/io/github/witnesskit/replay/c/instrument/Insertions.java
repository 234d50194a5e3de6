package io.github.witnesskit.replay.c.instrument;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.replay.c.expansion.Expansion;
import io.github.witnesskit.replay.c.expansion.Expansion.Definition;
import io.github.witnesskit.replay.c.expansion.Expansion.Invocation;
import io.github.witnesskit.replay.c.expansion.Expansion.Piece;
import io.github.witnesskit.replay.c.expansion.Expansion.Setting;
import io.github.witnesskit.replay.c.expansion.Expansion.Span;
import io.github.witnesskit.replay.run.Edits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Text to put around the spans of a preprocessed unit. It removes nothing. */
final class Insertions {
  /** Of two insertions around one span, the earlier stratum is the outer. */
  enum Stratum {
    AFTER,
    BEFORE,
    STATEMENT,
    LEAVING,
    LIFETIME,
    BRANCH,
    EVALUATION,
    ARGUMENT,
    ARITHMETIC,
    RESULT,
    ENTERING,
    SITE
  }

  private record Insertion(Span span, Stratum stratum, String open, String close) {}

  /** The two orders in which compilers evaluate the arguments of a call. */
  enum Order {
    LEFT_TO_RIGHT,
    RIGHT_TO_LEFT
  }

  // Marks for arguments that are to be moved.
  // Unicode never assigns these, so no name has one. Other text has a char for each byte.
  private static final char CALL = 0xFDD0;
  private static final char END_OF_CALL = 0xFDD1;
  private static final char ARGUMENT = 0xFDD2;
  private static final char GOES_FIRST = 0xFDD3;
  private static final char GOES_LAST = 0xFDD4;

  /** A marked call or argument that is being read, with what was moved out of it. */
  private record Marked(StringBuilder text, Deque<StringBuilder> moved) {
    Marked() {
      this(new StringBuilder(), new ArrayDeque<>());
    }
  }

  private final Expansion unit;
  private final List<Insertion> all = new ArrayList<>();
  private final NavigableMap<Integer, StringBuilder> prologues = new TreeMap<>();
  private final NavigableMap<Integer, Piece> inOrder = new TreeMap<>();
  private final Map<Integer, StringBuilder> epilogues = new HashMap<>();

  Insertions(Expansion unit) {
    this.unit = unit;
    for (Definition function : unit.functions()) {
      prologues.put(function.body().start(), new StringBuilder());
      epilogues.put(function.body().start(), new StringBuilder());
    }
    unit.statements().forEach(statement -> inOrder.put(statement.span().start(), statement));
  }

  void around(Span span, Stratum stratum, String open, String close) {
    all.add(new Insertion(span, stratum, open, close));
  }

  /**
   * Evaluates an expression E before a statement, or after a label. It adds no block around it.
   *
   * <pre>{@code
   * y = x;                  E; y = x;
   * again:                  again: E;
   * if (c) y = x;           if (c) if (E, 0); else y = x;
   * for (int i = 0;;) {}    E; for (int i = 0;;) {}
   * }</pre>
   */
  void before(Piece statement, Stratum stratum, String expression) {
    if (statement.setting() == Setting.CLAUSE) {
      Piece loop = requireNonNull(inOrder.lowerEntry(statement.span().start())).getValue();
      // This stratum is within the code for the loop itself, which so runs first.
      beforeWhole(loop, Stratum.LEAVING, expression);
    } else {
      beforeWhole(statement, stratum, expression);
    }
  }

  private void beforeWhole(Piece statement, Stratum stratum, String expression) {
    String code = expression + ";";
    if (statement.setting() == Setting.GOVERNED) {
      code = "if (" + expression + ", 0); else ";
    }
    if (statement.isLabel()) {
      around(statement.span(), stratum, "", code);
    } else {
      around(statement.span(), stratum, code, "");
    }
  }

  /**
   * Has the arguments of a call evaluated in an order, then a statement S, and then the call. C
   * allows any order, and gcc and Clang choose opposite ones.
   *
   * <pre>{@code
   * f(g(), h())
   *
   * ({ __auto_type __wk_passed5 = ((void) 0, g());
   *    __auto_type __wk_passed10 = ((void) 0, h());
   *    S; f(__wk_passed5, __wk_passed10); })
   * }</pre>
   *
   * <p>An argument may hold other insertions, so this only marks it, and {@link #apply} moves it.
   */
  void orderArguments(Invocation call, Order order, String statement) {
    around(call.span(), Stratum.ENTERING, "({" + CALL + statement, END_OF_CALL + ";})");
    char move = order == Order.RIGHT_TO_LEFT ? GOES_FIRST : GOES_LAST;
    for (Span argument : call.arguments()) {
      String variable = "__wk_passed" + argument.end();
      around(
          argument,
          Stratum.ARGUMENT,
          ARGUMENT + "__auto_type " + variable + " = ((void) 0, ",
          ");" + move + variable);
    }
  }

  /** Declarations and statements for the start of the function around an offset. */
  void atEntry(int offset, String code) {
    requireNonNull(prologues.floorEntry(offset)).getValue().append(code);
  }

  /** Statements for when a function's body has got to its closing brace. */
  void atExit(Definition function, String code) {
    requireNonNull(epilogues.get(function.body().start())).append(code);
  }

  /**
   * The new text. The body of each function gets braces of its own: {@code { ENTRY { ... } EXIT }}.
   */
  String apply() {
    for (Definition function : unit.functions()) {
      int start = function.body().start();
      around(
          function.body(), Stratum.AFTER, "{" + prologues.get(start), epilogues.get(start) + "}");
    }
    all.sort(
        Comparator.comparingInt((Insertion each) -> each.span.start())
            .thenComparingInt(each -> -each.span.end())
            .thenComparing(Insertion::stratum));
    Edits edits = new Edits(unit.text());
    for (int i = all.size() - 1; i >= 0; i--) {
      edits.insert(all.get(i).span.end(), all.get(i).close);
    }
    all.forEach(each -> edits.insert(each.span.start(), " " + each.open));
    return moveArguments(edits.apply());
  }

  private static String moveArguments(String text) {
    Deque<Marked> open = new ArrayDeque<>();
    open.push(new Marked());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case CALL, ARGUMENT -> open.push(new Marked());
        case GOES_FIRST -> {
          Marked argument = open.pop();
          open.element().moved.addFirst(argument.text);
        }
        case GOES_LAST -> {
          Marked argument = open.pop();
          open.element().moved.addLast(argument.text);
        }
        case END_OF_CALL -> {
          Marked call = open.pop();
          open.element().text.append(String.join("", call.moved)).append(call.text);
        }
        default -> open.element().text.append(c);
      }
    }
    return open.element().text.toString();
  }
}
