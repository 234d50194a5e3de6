package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.github.witnesskit.EventFile;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.testing.Arbitrary;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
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
  private static final ObjectMapper JSON = new ObjectMapper();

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
    Set<JsonNode> kinds = new HashSet<>();
    for (String line : (VIOLATION + proof()).lines().toList()) {
      kinds.add(JSON.readTree(line).get("kind"));
    }
    assertThat(kinds)
        .containsExactlyElementsIn(JSON.readTree(SCHEMA.toFile()).at("/properties/kind/enum"));
  }

  @Test
  void bothTakeAndRefuseTheSameLines() throws IOException {
    for (String file : List.of(VIOLATION, proof())) {
      List<String> lines = file.lines().toList();
      for (String line : lines.subList(1, lines.size())) {
        assertWithMessage(line).that(isValid(line)).isTrue();
        for (JsonNode changed : changesOf(JSON.readTree(line))) {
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
      files.add(ProofEventsTest.text(ProofEventsTest.arbitraryProof(task, arbitrary)));
    }
    for (String line : files.stream().flatMap(String::lines).toList()) {
      assertWithMessage(line).that(schema.validate(line, InputFormat.JSON)).isEmpty();
    }
  }

  /** Copies that differ in one field, at any depth: it is gone, added, or has another value. */
  private static List<JsonNode> changesOf(JsonNode node) {
    List<JsonNode> changes = new ArrayList<>();
    if (node instanceof ObjectNode object) {
      changes.add(object.deepCopy().put("x_own", 1));
      changes.add(object.deepCopy().put("mistyped", 1));
      for (Map.Entry<String, JsonNode> field : object.properties()) {
        changes.add(object.deepCopy().without(field.getKey()));
        for (JsonNode value : changesOf(field.getValue())) {
          changes.add(object.deepCopy().set(field.getKey(), value));
        }
      }
    } else if (node.isArray()) {
      changes.add(JSON.createArrayNode());
      changes.add(JSON.getNodeFactory().textNode("a b"));
      changesOf(node.get(0)).forEach(item -> changes.add(JSON.createArrayNode().add(item)));
    } else {
      changes.add(node);
      changes.add(JSON.createArrayNode().add(node));
    }
    return changes;
  }

  private static String proof() throws IOException {
    return Files.readString(ProofEventsTest.STORED);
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
