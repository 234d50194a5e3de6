package io.github.witnesskit.boogie;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.boogie.Encoding.BIT_VECTOR;
import static io.github.witnesskit.boogie.Encoding.INTEGER;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;

/** A format with its arguments, and assertions about the outcome. */
record Expansion(String format, List<Argument> arguments) {
  static Expansion expanding(String format, Argument... arguments) {
    return new Expansion(format, List.of(arguments));
  }

  String in(Encoding encoding) {
    return InlineCode.of(format).expand(encoding, arguments.toArray(Argument[]::new));
  }

  void gives(String inBothEncodings) {
    gives(inBothEncodings, inBothEncodings);
  }

  void gives(String withIntegers, String withBitVectors) {
    assertThat(in(INTEGER)).isEqualTo(withIntegers);
    assertThat(in(BIT_VECTOR)).isEqualTo(withBitVectors);
  }

  InlineCodeException failureIn(Encoding encoding) {
    return assertThrows(InlineCodeException.class, () -> in(encoding), format);
  }

  void failsAt(int offset, String partOfReason) {
    for (Encoding encoding : List.of(INTEGER, BIT_VECTOR)) {
      InlineCodeException failure = failureIn(encoding);
      assertThat(failure.reason()).contains(partOfReason);
      assertThat(failure.offset()).isEqualTo(offset);
    }
  }
}
