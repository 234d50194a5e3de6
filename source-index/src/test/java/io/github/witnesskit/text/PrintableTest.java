package io.github.witnesskit.text;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.testing.Arbitrary;
import org.junit.jupiter.api.Test;

class PrintableTest {
  @Test
  void noEscapedTextHoldsAControlCharacter() {
    Arbitrary arbitrary = new Arbitrary(6);
    for (int i = 0; i < 2000; i++) {
      assertThat(Printable.escape(arbitrary.text()))
          .doesNotContainMatch("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Cs}]");
    }
  }
}
