package io.github.witnesskit.boogie;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.boogie.Argument.constant;
import static io.github.witnesskit.boogie.Argument.expression;
import static io.github.witnesskit.boogie.Argument.function;
import static io.github.witnesskit.boogie.Argument.global;
import static io.github.witnesskit.boogie.Argument.text;
import static io.github.witnesskit.boogie.Argument.variable;
import static io.github.witnesskit.boogie.CType.BOOL;
import static io.github.witnesskit.boogie.CType.CHAR;
import static io.github.witnesskit.boogie.CType.DOUBLE;
import static io.github.witnesskit.boogie.CType.FLOAT;
import static io.github.witnesskit.boogie.CType.INT;
import static io.github.witnesskit.boogie.CType.LONG;
import static io.github.witnesskit.boogie.CType.LONG_DOUBLE;
import static io.github.witnesskit.boogie.CType.POINTER;
import static io.github.witnesskit.boogie.CType.SIGNED_CHAR;
import static io.github.witnesskit.boogie.CType.UNSIGNED_CHAR;
import static io.github.witnesskit.boogie.CType.UNSIGNED_INT;
import static io.github.witnesskit.boogie.CType.UNSIGNED_SHORT;
import static io.github.witnesskit.boogie.Expansion.expanding;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArgumentTest {
  @Test
  void promotionFollowsSignedness() {
    expanding("@", variable("x", SIGNED_CHAR)).gives("$sext.i8.i32(x)", "$sext.bv8.bv32(x)");
    expanding("@", variable("x", UNSIGNED_SHORT)).gives("$zext.i16.i32(x)", "$zext.bv16.bv32(x)");
    expanding("@", variable("x", UNSIGNED_INT).widenedTo(LONG))
        .gives("$zext.i32.i64(x)", "$zext.bv32.bv64(x)");
    expanding("@", constant(200, UNSIGNED_CHAR)).gives("200", "200bv32");
    expanding("@", constant(1, BOOL)).gives("1", "1bv32");
  }

  @Test
  void aTemporaryIsUsedOnlyForAConversion() {
    expanding("@ := @;", variable("x", LONG_DOUBLE).withTemporary("t"), variable("y", LONG_DOUBLE))
        .gives("x := y;");
  }

  @Test
  void integersAndFloatsAreEncodedIndependently() {
    Expansion mixed = expanding("@ @", constant(1), variable("x", FLOAT));
    assertThat(mixed.in(new Encoding(true, false))).isEqualTo("1bv32 $fpext.float.float(x)");
    assertThat(mixed.in(new Encoding(false, true)))
        .isEqualTo("1 $fpext.bvfloat.bvdouble($rmode, x)");
  }

  @Test
  void theLeastLongKeepsItsMagnitude() {
    assertThat(InlineCode.of("@").expand(constant(Long.MIN_VALUE)))
        .isEqualTo("$sub.i64(0, 9223372036854775808)");
  }

  @Test
  void expressionsStayOneOperand() {
    expanding("@ * 2", expression("a + b", INT)).gives("(a + b) * 2");
    expanding("@ * 2", expression("(a) + (b)", INT)).gives("((a) + (b)) * 2");
    expanding("@ * 2", expression("f(\"(\") + g(\")\")", INT)).gives("(f(\"(\") + g(\")\")) * 2");
    expanding("@ * 2", expression("a // why", INT)).gives("(a // why\n) * 2");
    expanding("@ * 2", expression(" (a + b) ", INT)).gives("(a + b) * 2");
    expanding("@ := 2;", expression("m[f(i + 1)]", INT)).gives("m[f(i + 1)] := 2;");
  }

  @Test
  void namesBecomeIdentifiers() {
    expanding("@ @ @", variable("type", INT), global("RNE"), function("extends"))
        .gives("type_ RNE_ extends_");
    expanding("@", function("ns::f<a-b>")).gives("ns__f_a_b_");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "1x", "a+b", "é", "a\nb"})
  void otherNamesAreRefused(String name) {
    assertThrows(IllegalArgumentException.class, () -> variable(name, INT));
    assertThrows(IllegalArgumentException.class, () -> global(name));
    assertThrows(IllegalArgumentException.class, () -> variable("x", CHAR).withTemporary(name));
  }

  @Test
  void misuseThrowsAtOnce() {
    assertThrows(IllegalArgumentException.class, () -> expression(" ", INT));
    assertThrows(IllegalArgumentException.class, () -> constant(-1, UNSIGNED_INT));
    assertThrows(IllegalArgumentException.class, () -> constant(2, BOOL));
    assertThrows(IllegalArgumentException.class, () -> constant(0, POINTER));
    assertThrows(IllegalArgumentException.class, () -> variable("x", LONG).widenedTo(INT));
    assertThrows(IllegalArgumentException.class, () -> variable("x", INT).widenedTo(DOUBLE));
    assertThrows(NullPointerException.class, () -> text(null));
    assertThrows(NullPointerException.class, () -> InlineCode.of("@").expand((Argument) null));
  }
}
