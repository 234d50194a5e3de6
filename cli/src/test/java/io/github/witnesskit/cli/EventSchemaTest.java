package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.github.witnesskit.EventFile;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.testing.Arbitrary;
import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import jakarta.json.spi.JsonProvider;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds docs/events.schema.json against the reader and the writer. */
class EventSchemaTest {
  private static final Path SCHEMA = Path.of("../docs/events.schema.json");
  private static final JsonProvider JSON = JsonProvider.provider();

  /** A line of each kind that a violation has. */
  private static final String VIOLATION =
      """
      {"kind": "header", "version": 3, "witness_type": "violation"}
      {"kind": "nondet_return", "type": "int", "value": 5, "thread_id": 0, "location": {"class_name": "Main", "line": 2, "call_index": 0}}
      {"kind": "function_return", "constraint": "1", "location": {"file_name": "a.c", "line": 2, "debug_info": true, "callee": "f"}}
      {"kind": "function_enter", "action": "avoid", "location": {"file_name": "a.c", "line": 2, "column": 1}}
      {"kind": "fork", "function": "f", "location": {"file_name": "a.c", "line": 2}}
      {"kind": "branching", "constraint": "default", "location": {"file_name": "a.c", "line": 2}}
      {"kind": "assumption", "constraint": "x", "location": {"file_name": "a.c", "line": 2}}
      {"kind": "target", "violated": "valid-free", "invalid_access": true, "location": {"file_name": "a.c", "line": 2}}
      {"kind": "violation", "throwable": "E", "superclasses": ["F"], "frames": [{"class_name": "Main", "line": 2}]}
      """;

  private final Schema schema =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
          .getSchema(Files.readString(SCHEMA));

  @TempDir Path directory;

  EventSchemaTest() throws IOException {}

  @Test
  void theSamplesHaveEachKindOfTheSchema() throws IOException {
    Set<JsonValue> kinds = new HashSet<>();
    for (String line : (VIOLATION + proof()).lines().toList()) {
      kinds.add(parse(line).get("kind"));
    }
    assertThat(kinds)
        .containsExactlyElementsIn(
            parse(Files.readString(SCHEMA)).getValue("/properties/kind/enum").asJsonArray());
  }

  @Test
  void bothTakeAndRefuseTheSameLines() throws IOException {
    for (String file : List.of(VIOLATION, proof())) {
      List<String> lines = file.lines().toList();
      for (String line : lines.subList(1, lines.size())) {
        assertWithMessage(line).that(isValid(line)).isTrue();
        for (JsonValue changed : changesOf(parse(line))) {
          String text = changed.toString();
          assertWithMessage("the reader takes %s", text)
              .that(isRead(lines.get(0) + "\n" + text))
              .isEqualTo(isValid(text));
        }
      }
    }
  }

  @Test
  void bothTakeAndRefuseTheSameHeaders() {
    for (String fields :
        List.of(
            "'version': 1",
            "'version': 2",
            "'version': 3",
            "'version': 4",
            "'tool': 1",
            "'version': 3, 'witness_type': 'correctness'",
            "'version': 3, 'witness_type': 'proof'")) {
      String header = ("{'kind': 'header', " + fields + "}").replace('\'', '"');
      assertWithMessage(header).that(isRead(header)).isEqualTo(isValid(header));
    }
  }

  @Test
  void whatWeWriteAndShowIsValid() throws IOException {
    ByteArrayOutputStream run = new ByteArrayOutputStream();
    EventFile.write(
        EventFile.read(new ByteArrayInputStream(VIOLATION.getBytes(UTF_8)), "run"), run);
    List<String> files =
        new ArrayList<>(DocsTest.blocks(Path.of("../docs/reference/events.md"), "json"));
    files.add(run.toString(UTF_8));
    files.add(Files.readString(Path.of("src/test/resources/stored/0.1.0/events-1.jsonl")));
    Task task = FuzzChecks.cTask(directory, new byte[0]);
    Arbitrary arbitrary = new Arbitrary(3);
    for (int i = 0; i < 50; i++) {
      files.add(Proofs.text(Proofs.arbitrary(task, arbitrary)));
    }
    for (String line : files.stream().flatMap(String::lines).toList()) {
      assertWithMessage(line).that(schema.validate(line, InputFormat.JSON)).isEmpty();
    }
  }

  /** Copies that differ in one field, at any depth: it is gone, added, or has another value. */
  private static List<JsonValue> changesOf(JsonValue node) {
    List<JsonValue> changes = new ArrayList<>();
    if (node instanceof JsonObject object) {
      changes.add(JSON.createObjectBuilder(object).add("x_own", 1).build());
      changes.add(JSON.createObjectBuilder(object).add("mistyped", 1).build());
      for (Map.Entry<String, JsonValue> field : object.entrySet()) {
        changes.add(JSON.createObjectBuilder(object).remove(field.getKey()).build());
        for (JsonValue value : changesOf(field.getValue())) {
          changes.add(JSON.createObjectBuilder(object).add(field.getKey(), value).build());
        }
      }
    } else if (node instanceof JsonArray array) {
      changes.add(JsonValue.EMPTY_JSON_ARRAY);
      changes.add(JSON.createValue("a b"));
      changesOf(array.get(0)).forEach(item -> changes.add(arrayOf(item)));
    } else {
      changes.add(node);
      changes.add(arrayOf(node));
    }
    return changes;
  }

  private static JsonArray arrayOf(JsonValue item) {
    return JSON.createArrayBuilder().add(item).build();
  }

  private static JsonObject parse(String text) {
    return JSON.createReader(new StringReader(text)).readObject();
  }

  private static String proof() throws IOException {
    return Files.readString(Proofs.STORED);
  }

  private boolean isValid(String line) {
    return schema.validate(line, InputFormat.JSON).isEmpty();
  }

  private static boolean isRead(String file) {
    try {
      return EventFile.readEither(new ByteArrayInputStream(file.getBytes(UTF_8)), "events")
          .diagnostics()
          .isEmpty();
    } catch (InputException e) {
      return false;
    }
  }
}
