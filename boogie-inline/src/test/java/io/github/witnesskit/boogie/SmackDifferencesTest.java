package io.github.witnesskit.boogie;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.boogie.Argument.constant;
import static io.github.witnesskit.boogie.Argument.global;
import static io.github.witnesskit.boogie.Argument.nullPointer;
import static io.github.witnesskit.boogie.Argument.text;
import static io.github.witnesskit.boogie.Argument.variable;
import static io.github.witnesskit.boogie.CType.BOOL;
import static io.github.witnesskit.boogie.CType.LONG;
import static io.github.witnesskit.boogie.CType.UNSIGNED_INT;
import static io.github.witnesskit.boogie.CType.UNSIGNED_LONG;
import static io.github.witnesskit.boogie.Encoding.BIT_VECTOR;
import static io.github.witnesskit.boogie.Encoding.INTEGER;
import static io.github.witnesskit.boogie.Expansion.expanding;
import static io.github.witnesskit.boogie.SmackAgreementTest.C;
import static io.github.witnesskit.boogie.SmackAgreementTest.D;
import static io.github.witnesskit.boogie.SmackAgreementTest.EQUAL;
import static io.github.witnesskit.boogie.SmackAgreementTest.F;
import static io.github.witnesskit.boogie.SmackAgreementTest.H;
import static io.github.witnesskit.boogie.SmackAgreementTest.X;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls for which SMACK 2.8's translator aborts without need, or emits something wrong. */
class SmackDifferencesTest {
  @Test
  void tooFewArgumentsAreAnError() {
    expanding(EQUAL, X).failsAt(12, "too few arguments: the format takes 2, but got 1");
    expanding("assume @ == @f;", X).failsAt(12, "too few");
    expanding("assume {:note \"a@z\"} @ == 0;", X).failsAt(21, "too few");
  }

  @Test
  void insertedTextIsNotScanned() {
    expanding("@ @@", text("a@b"), text("@"), text("f")).gives("a@b @f");
  }

  @Test
  void constantsThatFitWork() {
    expanding("assume @c == 0;", constant('A')).gives("assume 65 == 0;", "assume 65bv8 == 0;");
    expanding("assume @f == @f;", F, constant(1.5f))
        .gives("assume $f6 == $fp(1, 500000, 0);", "assume $f6 == 0x1.800000e0f24e8;");
    expanding("@h", constant(-32768)).gives("$sub.i16(0, 32768)", "$sub.bv16(0bv16, 32768bv16)");
    expanding("@c", constant(255)).gives("$sub.i8(0, 1)", "$sub.bv8(0bv8, 1bv8)");
    expanding("@i", constant(5L)).gives("5", "5bv32");
  }

  @Test
  void constantsThatDoNotFitAreErrors() {
    expanding("@c", constant(256)).failsAt(0, "is 256, which does not fit @c (char)");
    expanding("@c", constant(-129)).failsAt(0, "does not fit");
    expanding("@b", constant(128)).failsAt(0, "does not fit");
    expanding("@H", constant(-1)).failsAt(0, "does not fit");
    expanding("@i", constant(-1, UNSIGNED_LONG)).failsAt(0, "is 18446744073709551615");
    expanding("@f", constant(0.1)).failsAt(0, "does not fit @f");
    expanding("@f", constant(1e300)).failsAt(0, "does not fit @f");
    expanding("@f", constant(1)).failsAt(0, "has type int");
    expanding("@i", constant(1.0)).failsAt(0, "has type double");
    expanding("@i", nullPointer()).failsAt(0, "has type pointer");
  }

  @Test
  void constantsCannotBeAssigned() {
    expanding("@ := 1;", constant(7)).failsAt(0, "use @i with a variable of type int");
    expanding("@f := x;", constant(1f)).failsAt(0, "use @f with a variable of type float");
    expanding("havoc @;", global("g")).failsAt(6, "is a constant");
  }

  @Test
  void promotedValuesCannotBeAssigned() {
    expanding("@ := 1;", C).failsAt(0, "use @c");
    expanding("@i := 1;", H).failsAt(0, "use @h");
    expanding("call @, @ := p();", X, F).failsAt(8, "use @f");
    expanding("@ := 1;", X.widenedTo(LONG)).failsAt(0, "use @i");
    expanding("@ := 1;", variable("t", BOOL).widenedTo(LONG)).failsAt(0, "without a cast");
  }

  @Test
  void aBoolIsAssignedThroughAPlainPlaceholder() {
    Operand t = variable("t", BOOL);
    expanding("havoc @; assume @ > 0;", t, t)
        .gives("havoc t; assume $zext.i1.i32(t) > 0;", "havoc t; assume $zext.bv1.bv32(t) > 0;");
    expanding("call @ := next();", t.withTemporary("wide")).gives("call t := next();");
    for (char letter : "cbBhHiIf".toCharArray()) {
      assertThat(expanding("@" + letter + " := 1;", t).failureIn(INTEGER).reason())
          .endsWith("use @");
    }
    expanding("@ := 1;", constant(1, BOOL)).failsAt(0, "use @ with a variable of type _Bool");
  }

  @Test
  void unsignedConstantsArePositiveIntegers() {
    expanding("@ @i", constant(4294967295L, UNSIGNED_INT), constant(4294967295L, UNSIGNED_INT))
        .gives("4294967295 4294967295", "$sub.bv32(0bv32, 1bv32) $sub.bv32(0bv32, 1bv32)");
    expanding("@", constant(-1, UNSIGNED_LONG))
        .gives("18446744073709551615", "$sub.bv64(0bv64, 1bv64)");
    expanding("@B", constant(200)).gives("200", "$sub.bv8(0bv8, 56bv8)");
    expanding("@H", constant(65535)).gives("65535", "$sub.bv16(0bv16, 1bv16)");
    expanding("@I", constant(4294967295L)).gives("4294967295", "$sub.bv32(0bv32, 1bv32)");
    expanding("@I", constant(-1)).gives("$sub.i32(0, 1)", "$sub.bv32(0bv32, 1bv32)");
  }

  @Test
  void fpKeepsTheSignOfTheExponent() {
    expanding(EQUAL, D, constant(-0.1))
        .gives("assume $f7 == $fp(-1, 0, -1);", "assume $f7 == -0x1.999999999999Ae-1f53e11;");
  }

  @Test
  void infinityNeedsIeeeFloats() {
    Expansion infinite = expanding(EQUAL, D, constant(Double.POSITIVE_INFINITY));
    assertThat(infinite.in(BIT_VECTOR)).isEqualTo("assume $f7 == 0+oo53e11;");
    assertThat(infinite.failureIn(INTEGER).offset()).isEqualTo(12);
  }

  @ParameterizedTest
  @ValueSource(doubles = {-0.0, Double.NaN, Math.PI, 0.1f, Double.MAX_VALUE})
  void fpIsNeverApproximate(double value) {
    assertThat(expanding("@", constant(value)).failureIn(INTEGER).reason())
        .contains("no exact $fp");
  }
}
