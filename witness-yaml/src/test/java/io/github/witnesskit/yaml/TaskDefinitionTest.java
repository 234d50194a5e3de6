package io.github.witnesskit.yaml;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TaskDefinitionTest {
  private static final String TWO_PROPERTIES =
      """
      format_version: '2.0'
      input_files: '*.c'
      properties:
        - property_file: ../properties/unreach-call.prp
        - property_file: ../properties/no-overflow.prp
      options: {language: C, data_model: ILP32}
      """;

  @TempDir Path directory;

  @Test
  void aDefinitionAndItsTaskHaveNames() throws IOException {
    Path file = Path.of("../examples/demo/task.yml");
    TaskDefinition definition = TaskDefinition.read(file);

    assertThat(definition.toString()).isEqualTo(file.toString());
    assertThat(definition.task(Property.VALID_ASSERT).build().toString())
        .matches(".*src \\(.*\\.prp\\)");
  }

  @Test
  void pathsAreRelativeToTheFile() throws InputException {
    Path file =
        Scratch.write(
            directory,
            "t/task.yml",
            "input_files: [../common/, Main.java]\nproperties:\n- property_file: p.prp\noptions:\n  language: java");
    Task task = TaskDefinition.read(file).task().build();
    assertThat(task.language()).isEqualTo(Language.JAVA);
    assertThat(task.inputs())
        .containsExactly(directory.resolve("t/../common"), directory.resolve("t/Main.java"))
        .inOrder();
    assertThat(task.propertyFile()).hasValue(directory.resolve("t/p.prp"));
  }

  @Test
  void oneOfSeveralPropertiesMustBeChosen() throws InputException {
    Path source = Scratch.write(directory, "a.c", "");
    TaskDefinition definition =
        TaskDefinition.read(Scratch.write(directory, "task.yml", TWO_PROPERTIES));
    Task task = definition.task("elsewhere/no-overflow.prp").build();
    assertThat(task.inputs()).containsExactly(source);
    assertThat(task.dataModel()).hasValue(DataModel.ILP32);
    assertThat(task.propertyFile()).hasValue(directory.resolve("../properties/no-overflow.prp"));
    assertThat(assertThrows(InputException.class, definition::task))
        .hasMessageThat()
        .contains("[unreach-call, no-overflow]");
    assertThrows(InputException.class, () -> definition.task("termination"));
  }

  @Test
  void aPropertyIsFoundByItsContentAndTheNarrowestFileWins() throws InputException {
    Scratch.write(directory, "t/all.prp", Property.VALID_MEMSAFETY.specification());
    Scratch.write(directory, "t/no-overflow.prp", Property.VALID_FREE.specification());
    Path file =
        Scratch.write(
            directory,
            "t/task.yml",
            "input_files: a.c\nproperties: [{property_file: all.prp}, {property_file: no-overflow.prp}]");
    TaskDefinition definition = TaskDefinition.read(file).withBaseDirectory(directory);

    Task task = definition.task(Property.VALID_FREE).build();

    assertThat(task.inputs()).containsExactly(Path.of("t/a.c"));
    assertThat(task.property()).hasValue(Property.VALID_FREE);
    assertThat(definition.task(Property.of("G valid-deref")).build().property())
        .hasValue(Property.VALID_MEMSAFETY);
    assertThat(assertThrows(InputException.class, () -> definition.task(Property.NO_OVERFLOW)))
        .hasMessageThat()
        .contains("only [all, no-overflow]");
  }

  @Test
  void patternsMatchInAnyPartAndSkipDotFiles() throws InputException {
    for (String name : List.of("b1/y.c", "a2/x.c", "a2/.z.c", "c3/x.c", "{k}.i", "k.i", "h.h")) {
      Scratch.write(directory, name, "");
    }
    Path file =
        Scratch.write(
            directory, "task.yml", "input_files: ['[!c]?/*.c', '{k}*']\nrequired_files: '*.h'");

    assertThat(TaskDefinition.read(file).inputs().stream().map(directory::relativize))
        .containsExactly(Path.of("a2/x.c"), Path.of("b1/y.c"), Path.of("{k}.i"))
        .inOrder();
  }

  @ParameterizedTest
  @ValueSource(strings = {"witness_input_file: w/w.yml", "witness: w.yml"})
  void aValidationTaskHasItsWitnessAndVerdicts(String option) throws InputException {
    Path file =
        Scratch.write(
            directory,
            "task.yml",
            """
            input_files: [a.c, w/w.yml]
            properties:
            - {property_file: a.prp, expected_verdict: false, subproperty: valid-free}
            - {property_file: b.prp}
            options:
            """
                + "  "
                + option);

    TaskDefinition definition = TaskDefinition.read(file).withBaseDirectory(directory);

    assertThat(definition.inputs()).containsExactly(Path.of("a.c"));
    assertThat(definition.witness()).hasValue(Path.of("w/w.yml"));
    assertThat(definition.expectations())
        .containsExactly(
            new TaskDefinition.Expectation(
                Path.of("a.prp"), Optional.of(false), Optional.of("valid-free")),
            new TaskDefinition.Expectation(Path.of("b.prp"), Optional.empty(), Optional.empty()))
        .inOrder();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "input_files: []",
        "input_files: 'x/?.c'",
        "{input_files: a.c, required_files: a.h}",
        "{input_files: a.c, properties: [{property_file: p, expected_verdict: maybe}]}",
        "input_files: [{a: b}]",
        "{input_files: a.c, options: {data_model: LP128}}"
      })
  void aFaultHasItsLine(String text) {
    Path file = Scratch.write(directory, "task.yml", text);
    assertThat(assertThrows(InputException.class, () -> TaskDefinition.read(file)))
        .hasMessageThat()
        .startsWith(file + ":1: error: ");
  }
}
