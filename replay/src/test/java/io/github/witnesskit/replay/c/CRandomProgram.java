package io.github.witnesskit.replay.c;

import static java.util.stream.Collectors.joining;

import io.github.witnesskit.testing.Arbitrary;
import java.util.List;
import java.util.stream.Stream;

/**
 * A random C program with macros, short circuits and odd layout. It has no undefined behaviour, and
 * no order of evaluation matters. It prints what it computes, and may call reach_error.
 */
final class CRandomProgram {
  private static final String HEAD =
      """
      int printf(const char *, ...); unsigned __VERIFIER_nondet_uint(void); void reach_error(void);
      #define NEXT __VERIFIER_nondet_uint() % 7 + 1
      #define EITHER(p, q) ((p) || (q))
      #define LENGTH(e) (unsigned) sizeof #e
      #define TWICE(s) s; s
      #define CHECK(c) do { if (!(c)) reach_error(); } while (0)
      static unsigned mix(unsigned v, unsigned w) { return v > w ? v - w : v * 3 + w; }
      int main(void) { unsigned a = 1, b = 2, c = 3;
      """;
  private static final List<String> BLANKS =
      List.of(" ", " ", " ", " ", "\n", "\t", " /* ) ; */ ", " \\\n", "\r\n", " // ?\n");

  private final Arbitrary random;
  private int labels;

  CRandomProgram(long seed) {
    random = new Arbitrary(seed);
  }

  String text() {
    StringBuilder body = new StringBuilder();
    for (int i = 0; i < 10; i++) {
      body.append(statement(2)).append(" printf ( \"%u,%u,%u,%d\\n\" , a , b , c , __LINE__ ) ; ");
    }
    return HEAD
        + Stream.of(body.toString().split(" ", -1))
            .map(token -> token + random.oneOf(BLANKS))
            .collect(joining())
        + "return 0; }\n";
  }

  private String statement(int depth) {
    return switch (random.below(depth == 0 ? 3 : 10)) {
      case 0, 1 -> variable() + " = " + effect(2) + " ;";
      case 2 ->
          random.truth()
              ? "CHECK ( " + pure(1) + " % 9 != 4 ) ;"
              : "if ( " + effect(1) + " % 11 == 3 ) reach_error ( ) ; else ;";
      case 3 -> "if ( " + effect(2) + " ) " + statement(depth - 1);
      case 4 ->
          "if ( " + effect(1) + " ) " + statement(depth - 1) + " else " + statement(depth - 1);
      case 5 -> "for ( int i = 0 ; i < 2 && " + effect(1) + " ; i ++ ) " + statement(depth - 1);
      case 6 ->
          "switch ( "
              + effect(1)
              + " % 4 ) { case 1 : "
              + statement(depth - 1)
              + " case 2 : break ; default : "
              + statement(depth - 1)
              + " }";
      case 7 -> "{ unsigned d = " + effect(1) + " ; TWICE ( a += d ) ; }";
      case 8 -> "do " + statement(depth - 1) + " while ( 0 ) ;";
      default -> "label" + labels++ + " : " + statement(depth - 1);
    };
  }

  /** Only sequenced operands have nondet calls. */
  private String effect(int depth) {
    return switch (random.below(depth == 0 ? 3 : 8)) {
      case 0 -> "__VERIFIER_nondet_uint ( )";
      // A hidden call has no column, so no other call may be on its line.
      case 1 -> "2 * \nNEXT\n";
      case 2 -> pure(2);
      case 3 ->
          "( "
              + effect(depth - 1)
              + random.oneOf(List.of(" && ", " || ", " , "))
              + effect(depth - 1)
              + " )";
      case 4 ->
          "( " + effect(depth - 1) + " ? " + effect(depth - 1) + " : " + effect(depth - 1) + " )";
      case 5 -> "EITHER ( " + effect(depth - 1) + " , " + effect(depth - 1) + " )";
      case 6 -> "mix ( " + effect(depth - 1) + " , " + pure(1) + " )";
      default -> "LENGTH ( " + effect(depth - 1) + " )";
    };
  }

  private String pure(int depth) {
    if (depth == 0) {
      return random.truth() ? variable() : random.below(9) + "u";
    }
    return "( "
        + pure(depth - 1)
        + random.oneOf(List.of(" + ", " - ", " * ", " ^ ", " < ", " == "))
        + pure(depth - 1)
        + " + 0u )";
  }

  private String variable() {
    return random.oneOf(List.of("a", "b", "c"));
  }
}
