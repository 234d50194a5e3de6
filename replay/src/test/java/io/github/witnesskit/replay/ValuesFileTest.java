package io.github.witnesskit.replay;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import io.github.witnesskit.testing.Arbitrary;
import io.github.witnesskit.text.Printable;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesFileTest {
  @Test
  void readsEachKind() throws InputException {
    assertThat(
            read(
                "\ufeff[1,\r\n 9223372036854775807, 18446744073709551615, -0, 1e2, true, null]\r\n"))
        .containsExactly(
            Value.of(1),
            Value.of(Long.MAX_VALUE),
            Value.ofBits(Value.Type.UNSIGNED_LONG, -1),
            Value.of(-0.0),
            Value.of(100.0),
            Value.of(true),
            Value.of((String) null))
        .inOrder();
  }

  @Test
  void keepsAnyText() throws InputException {
    List<String> texts = Stream.generate(new Arbitrary(3)::text).limit(500).toList();
    assertThat(read(texts.stream().map(Printable::json).toList().toString()))
        .isEqualTo(texts.stream().map(Value::of).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{}", "[1,", "[1", "[[1]]", "[1] 2", "[1e999]", "[NaN]", "[1,]"})
  void refusesWhatIsNoArrayOfValues(String text) {
    InputException refused = assertThrows(InputException.class, () -> read("\n" + text));
    assertThat(refused).hasMessageThat().startsWith("values.json:2: error: ");
  }

  @Test
  void refusesWhatIsPastALimit() throws InputException {
    assertThat(read("[" + "0,".repeat(499_999) + "0]")).hasSize(500_000);
    assertThat(refusal("[" + "0,".repeat(500_000) + "0]")).endsWith("limit of 500000 values");
    assertThat(refusal("[" + " ".repeat(32 << 20) + "]")).endsWith("limit of 33554432 bytes");
    assertThat(refusal("[1" + "0".repeat(1 << 20) + "]")).endsWith("limit of 1048576 characters");
  }

  private static String refusal(String text) {
    return assertThrows(InputException.class, () -> read(text)).diagnostic().message();
  }

  private static List<Value> read(String text) throws InputException {
    return ValuesFile.read(new ByteArrayInputStream(text.getBytes(UTF_8)), "values.json");
  }
}
