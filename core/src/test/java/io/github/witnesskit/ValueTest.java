package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;

import io.github.witnesskit.testing.Arbitrary;
import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueTest {
  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {
        "boolean, True, true",
        "Z, 0, false",
        "byte, -128, -128",
        "char, 97, 'a'",
        "C, 10, '\\n'",
        "char, 55296, '\\ud800'",
        "nondetShort, +7, 7",
        "J, 5000000000, 5000000000L",
        "float, 0.10000000149011612, 0.1f",
        "float, -inf, Float.NEGATIVE_INFINITY",
        "double, nan, Double.NaN",
        "double, -0.0, -0.0",
        "double, 1e-05, 1.0E-5",
        "D, 3, 3.0"
      })
  void parsesWhatVerifiersWrite(String type, String text, String literal) {
    assertThat(Value.parse(Value.Type.named(type).orElseThrow(), text).map(Value::literal))
        .hasValue(literal);
  }

  @ParameterizedTest
  @CsvSource({
    "int, abc",
    "int, ''",
    "int, 2147483648",
    "int, 1.5",
    "int, 1); evil(",
    "byte, 300",
    "char, -1",
    "char, 65536",
    "boolean, 2",
    "long, 9223372036854775808",
    "float, 1e50",
    "float, 1e-60",
    "double, 1.0d",
    "double, 0x1p3"
  })
  void refusesWhatDoesNotFit(String type, String text) {
    assertThat(Value.parse(Value.Type.named(type).orElseThrow(), text)).isEmpty();
  }

  @Test
  void itsStringShowsTheTypeAndItsLiteralDoesNot() {
    assertThat(Value.of((byte) 5).toString()).isEqualTo("byte 5");
    assertThat(Value.of((byte) 5).literal()).isEqualTo("5");
    assertThat(Value.of(5L).toString()).isEqualTo("long 5");
    assertThat(Value.of('\n').toString()).isEqualTo("char '\\n'");
    assertThat(Value.of("null").toString()).isEqualTo("String \"null\"");
    assertThat(Value.of((String) null).toString()).isEqualTo("String null");
    assertThat(Value.ofBits(Value.Type.UNSIGNED_INT, -1).toString())
        .isEqualTo("unsigned int 4294967295");
  }

  @Test
  void takesRawBits() {
    assertThat(Value.ofBits(Value.Type.FLOAT, 0x3dcccccd)).isEqualTo(Value.of(0.1f));
    assertThat(Value.ofBits(Value.Type.BYTE, 253)).isEqualTo(Value.of((byte) -3));
  }

  @Test
  void convertsOnlyWithoutLoss() {
    assertThat(Value.of(97).as(Value.Type.CHAR)).hasValue(Value.of('a'));
    assertThat(Value.of(0.5).as(Value.Type.FLOAT)).hasValue(Value.of(0.5f));
    assertThat(Value.of(2.0).as(Value.Type.INT)).hasValue(Value.of(2));
    assertThat(Value.of(300).as(Value.Type.BYTE)).isEmpty();
    assertThat(Value.of(0.1).as(Value.Type.FLOAT)).isEmpty();
    assertThat(Value.of(Long.MAX_VALUE).as(Value.Type.DOUBLE)).isEmpty();
    assertThat(Value.of(-1).as(Value.Type.UNSIGNED_LONG)).isEmpty();
    assertThat(Value.of(1).as(Value.Type.BOOLEAN)).isEmpty();
  }

  @Test
  void anyLiteralCompilesToItsValue(@TempDir Path directory) throws Exception {
    Arbitrary arbitrary = new Arbitrary(1);
    Object[] expected = Stream.generate(arbitrary::javaValue).limit(3000).toArray();
    String literals =
        Values.sample(1, expected.length).stream()
            .map(
                value ->
                    (value.type() == Value.Type.STRING ? "" : "(" + value.type() + ") ")
                        + value.literal())
            .collect(joining(",\n"));
    assertThat(US_ASCII.newEncoder().canEncode(literals)).isTrue();
    Path source =
        Scratch.write(
            directory,
            "All.java",
            "public class All { public static Object[] all = {" + literals + "}; }");

    Programs.javac(source);
    try (URLClassLoader loader = new URLClassLoader(new URL[] {directory.toUri().toURL()})) {
      assertThat(loader.loadClass("All").getField("all").get(null)).isEqualTo(expected);
    }
  }
}
