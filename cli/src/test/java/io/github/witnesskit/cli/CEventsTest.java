package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Property;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code witnesskit events} on a C task. */
class CEventsTest {
  static final String SOURCE =
      """
      unsigned __VERIFIER_nondet_uint(void); char __VERIFIER_nondet_char(void);
      void reach_error(void); int f(int);
      int main(void) {
        unsigned n = __VERIFIER_nondet_uint();
        char c = __VERIFIER_nondet_char();
        while (n > 9) n = f(c);
        switch (n) { case 1: reach_error(); }
      }
      """;
  static final String EVENTS =
      """
      {"kind": "header", "version": 2, "producer": {"name": "Tool", "version": "7", "command_line": "tool -k 3"}}
      {"kind": "nondet_return", "type": "unsigned int", "value": 4000000000, "location": {"file_name": "a.c", "line": 4, "column": 16, "debug_info": true}}
      {"kind": "nondet_return", "type": "char", "value": -5, "location": {"file_name": "a.c", "line": 5}}
      {"kind": "branching", "constraint": true, "location": {"file_name": "a.c", "line": 6}}
      {"kind": "function_enter", "location": {"file_name": "a.c", "line": 6}}
      {"kind": "function_return", "constraint": "\\\\result < 2", "location": {"file_name": "a.c", "line": 6}}
      {"kind": "assumption", "action": "avoid", "constraint": "n == 0", "location": {"file_name": "a.c", "line": 7, "column": 3}}
      {"kind": "branching", "constraint": 1, "location": {"file_name": "a.c", "line": 7}}
      {"kind": "target", "location": {"file_name": "a.c", "line": 7}}
      """;

  private Project project;

  @BeforeEach
  void createProject(@TempDir Path directory) {
    project = new Project(directory);
    project.write("src/a.c", SOURCE);
    project.write("events.jsonl", EVENTS);
    project.write("p.prp", Property.UNREACH_CALL.specification());
    project.write(
        "task.yml",
        """
        input_files: src/a.c
        properties:
          - property_file: p.prp
        options:
          language: C
          data_model: ILP32
        """);
  }

  @Test
  void theCalleeTellsLinesOfOneNumberApart() throws IOException {
    project.write(
        "src/a.c",
        """
        int __VERIFIER_nondet_int(void); int f(int); int g(int); void reach_error(void);
        int main(void) { int x;
        #line 7
        x = __VERIFIER_nondet_short();
        #line 7
        x = __VERIFIER_nondet_int();
        #line 7
        x = f(x);
        #line 7
        x = g(x);
        reach_error(); }
        """);
    String at =
        "\"location\": {\"file_name\": \"a.c\", \"line\": 7, \"column\": 5, \"debug_info\": true";
    project.write(
        "events.jsonl",
        """
        {"kind": "header", "version": 2}
        {"kind": "nondet_return", "function": "__VERIFIER_nondet_int", "value": 1, AT}}
        {"kind": "function_enter", AT, "callee": "g"}}
        {"kind": "target", "location": {"file_name": "a.c", "line": 11}}
        """
            .replace("AT", at));
    assertThat(events("--task task.yml --strict").status()).isEqualTo(0);
    assertThat(project.waypoints()).containsExactly("6:27 \\result == 1", "10:8", "11:1").inOrder();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--task task.yml",
        "--input src/a.c --property p.prp --data-model ILP32",
        "--input src --property p.prp --data-model ILP32"
      })
  void writesEachKindAtItsColumn(String options) throws IOException {
    Run run = events(options + " --strict");
    assertThat(run.err()).doesNotContainMatch("warning|error:");
    assertThat(run.status()).isEqualTo(0);
    assertThat(project.waypoints())
        .containsExactly(
            "4:39 \\result == 4000000000U",
            "5:35 \\result == -5",
            "6:3",
            "6:24",
            "6:24 \\result < 2",
            "7:3",
            "7:3",
            "7:24")
        .inOrder();
    assertThat(Files.readString(project.path("out/witness.yml")))
        .containsMatch("(?s)tool -k 3.*ILP32.*avoid");
  }

  @Test
  void aLongOf32BitsIsNotTakenForALongLong() throws IOException {
    project.write(
        "src/a.c",
        """
        long __VERIFIER_nondet_long(void); long long __VERIFIER_nondet_longlong(void);
        int f(int a) { return a ? __VERIFIER_nondet_long() : __VERIFIER_nondet_longlong(); }
        """);
    project.write(
        "events.jsonl",
        """
        {"kind": "nondet_return", "type": "long", "value": 5, "location": {"file_name": "a.c", "line": 2}}
        """);
    events("--task task.yml");
    assertThat(project.waypoints().get(0)).startsWith("2:0 ");
  }

  @Test
  void neitherPropertyNorDataModelIsGuessed() {
    assertThat(events("--input src --property p.prp").err()).contains("--data-model is missing");
    assertThat(events("--input src/a.c --data-model LP64").err()).contains("--property is missing");
  }

  @Test
  void aDirectoryWithJavaIsAJavaTask() throws IOException {
    Project.in(project.directory());
    assertThat(events("--input src").status()).isEqualTo(0);
    assertThat(project.waypoints()).isEqualTo(Project.WAYPOINTS);
  }

  private Run events(String options) {
    return Run.of(
        "events",
        "--events",
        project.path("events.jsonl"),
        "--base-dir",
        project.directory(),
        "--out-dir",
        project.path("out"),
        options.split(" "));
  }
}
