package io.github.witnesskit.boogie;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.math.BigDecimal;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class LiteralsTest {
  private static final Pattern HEX =
      Pattern.compile("(-?0x[0-9A-F]\\.[0-9A-F]+)e(-?\\d+)f(24e8|53e11)");
  private static final Pattern FP = Pattern.compile("\\$fp\\((-?\\d), (\\d{1,6}), (-?\\d+)\\)");

  private final Random random = new Random(7);

  @Test
  void hexadecimalLiteralsReadBack() {
    for (int i = 0; i < 20_000; i++) {
      // Shifting reaches the subnormal numbers.
      assertReadsBack(
          Double.longBitsToDouble(random.nextLong() >>> (i % 2 * random.nextInt(64))), false);
      assertReadsBack(
          Float.intBitsToFloat(random.nextInt() >>> (i % 2 * random.nextInt(32))), true);
    }
  }

  @Test
  void everyDecimalOfSevenDigitsHasItsOwnFpLiteral() {
    for (int i = 0; i < 5000; i++) {
      BigDecimal decimal =
          BigDecimal.valueOf(random.nextInt(-9_999_999, 10_000_000), random.nextInt(-300, 300));
      Matcher parts = match(FP, Literals.uninterpreted(decimal.doubleValue()).orElseThrow());
      String millionths = "0".repeat(6 - parts.group(2).length()) + parts.group(2);
      assertThat(new BigDecimal(parts.group(1) + "." + millionths + "e" + parts.group(3)))
          .isEquivalentAccordingToCompareTo(decimal);
    }
  }

  private static void assertReadsBack(double value, boolean single) {
    if (Double.isFinite(value)) {
      Matcher parts = match(HEX, Literals.ieee(value, single));
      assertThat(Double.parseDouble(parts.group(1) + "p" + 4 * Integer.parseInt(parts.group(2))))
          .isEqualTo(value);
    }
  }

  private static Matcher match(Pattern pattern, String literal) {
    Matcher parts = pattern.matcher(literal);
    assertWithMessage(literal).that(parts.matches()).isTrue();
    return parts;
  }
}
