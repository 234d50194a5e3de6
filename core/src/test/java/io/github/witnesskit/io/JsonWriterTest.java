package io.github.witnesskit.io;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.io.JsonWriter.Spelling;
import io.github.witnesskit.testing.Arbitrary;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonValue;
import jakarta.json.spi.JsonProvider;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class JsonWriterTest {
  private static final JsonProvider PARSSON = JsonProvider.provider();

  private final Arbitrary any = new Arbitrary(23);
  private final StringWriter out = new StringWriter();

  @Test
  void parssonReadsBackAnyValueInEachSpelling() throws IOException {
    for (Spelling spelling : Spelling.values()) {
      for (int i = 0; i < 300; i++) {
        StringWriter text = new StringWriter();
        JsonWriter json = new JsonWriter(text, spelling);
        JsonValue written = writeAny(json, 4);
        json.flush();

        assertThat(PARSSON.createReader(new StringReader(text.toString())).readValue())
            .isEqualTo(written);
        assertThat(text.toString()).doesNotContainMatch("[^ -~\\n]");
        if (spelling == Spelling.IN_SCRIPT) {
          assertThat(text.toString()).doesNotContain("<");
        }
      }
    }
  }

  @Test
  void aScriptGetsNoMarkupAndALoneSurrogateSurvives() throws IOException {
    new JsonWriter(out, Spelling.IN_SCRIPT).beginObject().field("<!--", "</a\ud800").end().flush();

    assertThat(out.toString()).isEqualTo("{\"\\u003c!--\":\"\\u003c/a\\ud800\"}");
  }

  @Test
  void aLineIsWholeBeforeTheNextBegins() throws IOException {
    JsonWriter json = new JsonWriter(out, Spelling.SPACED);
    json.beginObject().field("n", 1).beginArray("a").newLine(2).value(true).newLine(2).flush();
    assertThat(out.toString()).isEqualTo("{\"n\": 1, \"a\": [\n  true,\n");

    json.value(2).endOnNewLine(0).end().endLine().beginArray().end().flush();
    assertThat(out.toString()).endsWith("true,\n  2\n]}\n[]");
  }

  @Test
  void aLongArrayIsPassedOnBeforeItEnds() throws IOException {
    JsonWriter json = new JsonWriter(out, Spelling.COMPACT).beginArray();
    for (int i = 0; i < 10_000; i++) {
      json.value(i);
    }

    assertThat(out.toString()).startsWith("[0,1,2,");
  }

  /** Writes a value, and returns the same as Parsson builds it. */
  private JsonValue writeAny(JsonWriter json, int depth) throws IOException {
    switch (any.below(depth == 0 ? 4 : 8)) {
      case 0 -> {
        json.value(null);
        return JsonValue.NULL;
      }
      case 1 -> {
        boolean truth = any.below(2) == 0;
        json.value(truth);
        return truth ? JsonValue.TRUE : JsonValue.FALSE;
      }
      case 2 -> {
        long number = (any.below(2001) - 1000L) << any.below(54);
        json.value(number);
        return PARSSON.createValue(number);
      }
      case 3 -> {
        String text = any.text();
        json.value(text);
        return PARSSON.createValue(text);
      }
      case 4, 5 -> {
        JsonArrayBuilder array = PARSSON.createArrayBuilder();
        json.beginArray();
        for (int left = any.below(5); left > 0; left--) {
          array.add(writeAny(maybeOnNewLine(json), depth - 1));
        }
        json.end();
        return array.build();
      }
      default -> {
        JsonObjectBuilder object = PARSSON.createObjectBuilder();
        json.beginObject();
        for (int left = any.below(5); left > 0; left--) {
          String name = left + any.text();
          object.add(name, writeAny(maybeOnNewLine(json).name(name), depth - 1));
        }
        json.endOnNewLine(depth);
        return object.build();
      }
    }
  }

  private JsonWriter maybeOnNewLine(JsonWriter json) {
    return any.below(3) == 0 ? json.newLine(any.below(3)) : json;
  }
}
