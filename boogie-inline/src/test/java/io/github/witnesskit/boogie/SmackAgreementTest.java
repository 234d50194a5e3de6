package io.github.witnesskit.boogie;

import static io.github.witnesskit.boogie.Argument.constant;
import static io.github.witnesskit.boogie.Argument.expression;
import static io.github.witnesskit.boogie.Argument.function;
import static io.github.witnesskit.boogie.Argument.global;
import static io.github.witnesskit.boogie.Argument.nullPointer;
import static io.github.witnesskit.boogie.Argument.variable;
import static io.github.witnesskit.boogie.CType.BOOL;
import static io.github.witnesskit.boogie.CType.CHAR;
import static io.github.witnesskit.boogie.CType.DOUBLE;
import static io.github.witnesskit.boogie.CType.FLOAT;
import static io.github.witnesskit.boogie.CType.INT;
import static io.github.witnesskit.boogie.CType.LONG;
import static io.github.witnesskit.boogie.CType.POINTER;
import static io.github.witnesskit.boogie.CType.SHORT;
import static io.github.witnesskit.boogie.CType.UNSIGNED_CHAR;
import static io.github.witnesskit.boogie.Expansion.expanding;

import org.junit.jupiter.api.Test;

/** Calls for which SMACK 2.8's translator gives the same text, or fails too. */
class SmackAgreementTest {
  static final String EQUAL = "assume @ == @;";
  static final String UNEQUAL = "assume @ != @;";
  static final Operand X = variable("$i0", INT);
  static final Operand Y = variable("$i1", INT);
  static final Operand C = variable("$i2", CHAR).withTemporary("$i10");
  static final Operand UC = variable("$i3", UNSIGNED_CHAR);
  static final Operand H = variable("$i4", SHORT);
  static final Operand L = variable("$i5", LONG);
  static final Operand F = variable("$f6", FLOAT).withTemporary("$f10");
  static final Operand D = variable("$f7", DOUBLE);
  static final Operand P = variable("$p9", POINTER);

  @Test
  void variables() {
    expanding("assume true;").gives("assume true;");
    expanding("assume @ < @;", X, Y).gives("assume $i0 < $i1;");
    expanding("assume @ > 0;", expression("$i10", INT)).gives("assume $i10 > 0;");
    expanding("havoc @;", variable("$u0", INT)).gives("havoc $u0;");
  }

  @Test
  void integerConstants() {
    expanding(EQUAL, X, constant(42)).gives("assume $i0 == 42;", "assume $i0 == 42bv32;");
    expanding(EQUAL, X, constant(-42))
        .gives("assume $i0 == $sub.i32(0, 42);", "assume $i0 == $sub.bv32(0bv32, 42bv32);");
    expanding(EQUAL, X, constant(Integer.MIN_VALUE))
        .gives(
            "assume $i0 == $sub.i32(0, 2147483648);",
            "assume $i0 == $sub.bv32(0bv32, 2147483648bv32);");
    expanding(EQUAL, L, constant(5000000000L))
        .gives("assume $i5 == 5000000000;", "assume $i5 == 5000000000bv64;");
    expanding(EQUAL, X, constant('A')).gives("assume $i0 == 65;", "assume $i0 == 65bv32;");
  }

  @Test
  void pointers() {
    expanding(UNEQUAL, P, nullPointer()).gives("assume $p9 != $0.ref;");
    expanding(UNEQUAL, P, global("g")).gives("assume $p9 != g;");
    expanding(UNEQUAL, P, global(".str.2")).gives("assume $p9 != .str.2;");
    expanding(UNEQUAL, global("a@b"), P).gives("assume a.b != $p9;");
    String element = "$add.ref($add.ref(tab, $mul.ref(0, 16)), $mul.ref(2, 4))";
    expanding(UNEQUAL, P, expression(element, POINTER)).gives("assume $p9 != " + element + ";");
  }

  @Test
  void functions() {
    expanding("call @ := @(@);", Y, function("helper"), constant(1))
        .gives("call $i1 := helper(1);", "call $i1 := helper(1bv32);");
    expanding("call @ := @(@);", Y, function("call"), constant(1))
        .gives("call $i1 := call_(1);", "call $i1 := call_(1bv32);");
  }

  @Test
  void floatingConstants() {
    expanding(EQUAL, D, constant(1.5))
        .gives("assume $f7 == $fp(1, 500000, 0);", "assume $f7 == 0x1.8000000000000e0f53e11;");
    expanding(EQUAL, D, constant(0.0))
        .gives("assume $f7 == $fp(0, 0, 0);", "assume $f7 == 0x0.0000000000000e-256f53e11;");
    expanding(EQUAL, D, constant(1000.0))
        .gives("assume $f7 == $fp(1, 0, 3);", "assume $f7 == 0x3.E800000000000e2f53e11;");
    expanding(EQUAL, F, constant(1.5f))
        .gives("assume $f10 == $fp(1, 500000, 0);", "assume $f10 == 0x1.8000000000000e0f53e11;");
  }

  @Test
  void formatCharacters() {
    expanding("@f := @f;", F, F).gives("$f6 := $f6;");
    expanding("assume @ == @c;", C, C).gives("assume $i10 == $i2;");
    expanding("assume @b == @B;", UC, C).gives("assume $i3 == $i2;");
    expanding("assume @h == @H;", H, H).gives("assume $i4 == $i4;");
    expanding("assume @i == @I;", X, Y).gives("assume $i0 == $i1;");
    expanding("assume @c == 0;", expression("$i10", CHAR)).gives("assume $i10 == 0;");
    expanding("assume @i == 0;", C).gives("assume $i10 == 0;");
    expanding("assume @i == 0;", X.widenedTo(LONG)).gives("assume $i0 == 0;");
  }

  @Test
  void wrongTypes() {
    expanding("assume @c == 0;", X)
        .failsAt(7, "argument 1 has type int, but @c means char; use @i");
    expanding("assume @f == @f;", F, D).failsAt(13, "argument 2 has type double");
    expanding("assume @h == 0;", C).failsAt(7, "use @c");
    expanding("assume @i == 0;", L).failsAt(7, "has type long");
    expanding("assume @B == 0;", variable("t", BOOL)).failsAt(7, "has type _Bool");
  }

  @Test
  void textAroundPlaceholders() {
    expanding("assume @d == @l;", X, Y).gives("assume $i0d == $i1l;");
    expanding("assume @if;", X).gives("assume $i0f;");
    expanding("assume @@ == 0;", X, Y).gives("assume $i0$i1 == 0;");
    expanding("assume x == @", X).gives("assume x == $i0");
    expanding("assume %d == @;", X).gives("assume %d == $i0;");
    expanding("assume @ > 0;\nassume true;", X).gives("assume $i0 > 0;\nassume true;");
  }

  @Test
  void malformedCalls() {
    expanding("assume @ == 0;", X, Y).failsAt(14, "too many arguments");
    expanding("").failsAt(0, "empty");
    expanding("assume true;\0 assume @;").failsAt(12, "NUL");
  }
}
