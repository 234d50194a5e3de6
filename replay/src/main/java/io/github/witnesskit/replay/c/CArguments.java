package io.github.witnesskit.replay.c;

import io.github.witnesskit.replay.c.CInsertions.Stratum;
import io.github.witnesskit.source.CExpansion.Invocation;
import io.github.witnesskit.source.CExpansion.Span;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Moves the arguments of a call into variables before it. C allows any order for them, and gcc and
 * Clang choose opposite ones. The moves are first marked, as an argument may hold other insertions.
 */
final class CArguments {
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

  private CArguments() {}

  /** Has the arguments evaluated in order, then a statement, and then the call. */
  static void mark(CInsertions insertions, Invocation call, boolean rightToLeft, String statement) {
    insertions.around(call.span(), Stratum.ENTERING, "({" + CALL + statement, END_OF_CALL + ";})");
    for (Span argument : call.arguments()) {
      String variable = "__wk_passed" + argument.end();
      insertions.around(
          argument,
          Stratum.ARGUMENT,
          ARGUMENT + "__auto_type " + variable + " = ((void) 0, ",
          ");" + (rightToLeft ? GOES_FIRST : GOES_LAST) + variable);
    }
  }

  /** Makes the marked moves. */
  static String move(String text) {
    Deque<Marked> open = new ArrayDeque<>();
    open.push(new Marked());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == CALL || c == ARGUMENT) {
        open.push(new Marked());
      } else if (c == GOES_FIRST || c == GOES_LAST || c == END_OF_CALL) {
        Marked inner = open.pop();
        Marked outer = open.element();
        if (c == GOES_FIRST) {
          outer.moved.addFirst(inner.text);
        } else if (c == GOES_LAST) {
          outer.moved.addLast(inner.text);
        } else {
          outer.text.append(String.join("", inner.moved)).append(inner.text);
        }
      } else {
        open.element().text.append(c);
      }
    }
    return open.element().text.toString();
  }
}
