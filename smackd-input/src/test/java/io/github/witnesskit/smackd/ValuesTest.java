package io.github.witnesskit.smackd;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValuesTest {
  private static Optional<Value> typed(String type, String text, DataModel model) {
    return new Item.Input("__VERIFIER_nondet_" + type, text).typed(model);
  }

  @ParameterizedTest
  @CsvSource({
    "LP64, char, 253UL, -3",
    "LP64, uchar, 253bv8, 253",
    "LP64, signed_short_int, 65236UL, -300",
    "LP64, unsigned, -1, 4294967295U",
    "LP64, bool, 1bv1, 1",
    "LP64, long, 18446744073709551607UL, -9L",
    "ILP32, long, 4294967287UL, -9",
    "LP64, size_t, -4, 18446744073709551612ULL",
    "ILP32, size_t, -4, 4294967292U",
    "ILP32, longlong, 4294967287UL, 4294967287L",
    "LP64, int128, -5, -5L",
    "LP64, uint128, -5,",
    "LP64, float, 0x1.99999Ae-1f24e8, 0.1f",
    "LP64, float, 0.10000000149011612, 0.1f",
    "LP64, double, -0x3.E8e2f53e11, -1000.0",
    "LP64, double, 0x1.ee1f53e11, 30.0",
    "LP64, double, 1e-05, 1.0E-5",
    "LP64, double, -0x0.0e-256f53e11, -0.0",
    "LP64, double, 0-oo53e11, Double.NEGATIVE_INFINITY",
    "LP64, float, 0NaN24e8, Float.NaN",
    "LP64, float, 0-zero24e8, -0.0f",
    "LP64, long_double, 0x1.8e0f65e15, 1.5",
    "LP64, long_double, 0x1.0000000000000001e0f65e15,",
    "LP64, long_double, 0x1.0e999f65e15,",
    "LP64, float, T@float!val!0,",
    "LP64, int, 1.5,",
    "LP64, pointer, 6,",
    "LP64, unheard_of, 6,"
  })
  void readsAValueInItsType(DataModel model, String type, String text, String expected) {
    assertThat(typed(type, text, model).map(Value::literal).orElse(null)).isEqualTo(expected);
  }

  @Test
  void anyBitsComeBack() {
    Random random = new Random(5);
    for (int round = 0; round < 2000; round++) {
      long bits = random.nextLong();
      assertThat(typed("long", Long.toUnsignedString(bits) + "bv64", DataModel.LP64))
          .hasValue(Value.of(bits));
      assertThat(typed("short", (bits & 0xffff) + "UL", DataModel.LP64))
          .hasValue(Value.of((int) (short) bits));
      for (String type : List.of("char", "ushort", "int", "uint", "long", "ulong")) {
        String decimal = Long.toString(bits >> random.nextInt(64));
        assertThat(typed(type, decimal, DataModel.LP64))
            .isEqualTo(typed(type, decimal + "UL", DataModel.LP64));
      }
      int exponent = random.nextInt(500) - 250;
      String significand = "0x1." + Long.toHexString(bits >>> 12);
      assertThat(typed("double", significand + "e" + exponent + "f53e11", DataModel.LP64))
          .hasValue(Value.of(Double.parseDouble(significand + "p" + 4 * exponent)));
    }
  }
}
