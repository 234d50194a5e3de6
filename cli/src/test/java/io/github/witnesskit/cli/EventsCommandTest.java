package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Producer;
import io.github.witnesskit.Witness;
import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventsCommandTest {
  private Project project;

  @BeforeEach
  void createProject(@TempDir Path directory) {
    project = Project.in(directory);
  }

  @Test
  void writesBothFormatsAndNamesThem() throws IOException {
    Run run = project.events("--strict", "--producer-version=8");
    assertThat(run)
        .isEqualTo(
            new Run(
                0,
                project.path("out/witness.yml") + "\n" + project.path("out/witness.graphml") + "\n",
                ""));
    assertThat(project.waypoints()).isEqualTo(Project.WAYPOINTS);
    assertThat(project.witness().metadata().producer()).isEqualTo(new Producer("Tool", "8"));
  }

  @Test
  void takesStandardInputABaseDirectoryAndAVersion() throws IOException {
    Run run =
        Run.withInput(
            Project.EVENTS,
            "-q",
            "events",
            "--events",
            "-",
            "--base-dir",
            project.directory(),
            "--input",
            "./src/",
            "--property",
            "valid-assert.prp",
            "--format",
            "YAML",
            "--yaml-version",
            "2.3",
            "--out",
            project.path("out"));
    assertThat(run).isEqualTo(new Run(0, "", ""));
    assertThat(Scratch.list(project.path("out"))).containsExactly("witness.yml");
    assertThat(Files.readString(project.path("out/witness.yml")))
        .containsMatch("(?s)\"2\\.3\".*\"\\./src/Main\\.java\".*\"java_expression\"");
  }

  @Test
  void aTaskDefinitionIsAnInputAndItsBaseIsNoPartOfAName() throws IOException {
    project.write("out/witness.yml", "input_files: ../src\n");
    Function<String, Run> writeTo =
        out ->
            Run.of(
                "events",
                "--events",
                project.path("events.jsonl"),
                "--base-dir",
                project.directory(),
                "--task",
                "out/witness.yml",
                "--out",
                project.path(out));
    assertThat(writeTo.apply("out").err()).contains("never overwritten");
    assertThat(writeTo.apply("other").status()).isEqualTo(0);
    assertThat(Witness.read(project.path("other/witness.yml")).metadata().files().get(0).name())
        .isEqualTo("src/Main.java");
  }

  @Test
  void anOffsetNeedsTheClassPathOrALine() throws IOException {
    String verifier =
        "package org.sosy_lab.sv_benchmarks; public class Verifier {"
            + " public static int nondetInt() { return 0; }"
            + " public static String nondetString() { return null; } }";
    Programs.javac(
        "-encoding",
        "UTF-8",
        "-d",
        project.path("classes"),
        project.path("src/Main.java"),
        project.write("Verifier.java", verifier));
    project.edit("events.jsonl", "7, \"call_index\": 1", "7, \"method\": \"main\", \"offset\": 14");
    assertThat(project.events().status()).isEqualTo(0);
    assertThat(project.waypoints().get(2)).isEqualTo("7:0 \\result == 1");

    project.edit("events.jsonl", "\"line\": 7, \"method\"", "\"method\"");
    assertThat(project.events().err()).contains("needs a class path");
    String classPath = "missing.jar" + File.pathSeparator + project.path("classes");
    assertThat(project.events("--strict", "--class-path", classPath).status()).isEqualTo(0);
    assertThat(project.waypoints()).isEqualTo(Project.WAYPOINTS);
  }

  @Test
  void aWarningFailsOnlyUnderStrict() {
    project.write("events.jsonl", "starting\n" + Project.EVENTS);
    assertThat(project.events().status()).isEqualTo(0);
    Run strict = project.events("--strict");
    assertThat(strict.status()).isEqualTo(1);
    assertThat(strict.err()).startsWith(project.path("events.jsonl") + ":1: warning: ");
  }

  @Test
  void aLostValueFailsButKeepsTheRest() throws IOException {
    project.edit("events.jsonl", "\"value\": \"1\"", "\"value\": \"one\"");
    assertThat(project.events().status()).isEqualTo(1);
    assertThat(project.waypoints())
        .containsExactly(Project.WAYPOINTS.get(0), Project.WAYPOINTS.get(1), "8:5");
  }

  @Test
  void aVersionWithoutJavaFailsAndRemovesTheOlderFile() throws IOException {
    project.events();
    assertThat(project.events("--yaml-version", "2.1").err())
        .contains("YAML 2.1 cannot express a Java witness");
    assertThat(Scratch.list(project.path("out"))).containsExactly("witness.graphml");
  }

  @ParameterizedTest
  @ValueSource(strings = {"events.jsonl", "valid-assert.prp", "task.yml", "src/Main.java"})
  void aMissingInputYieldsNoWitnessAndNoStackTrace(String file) throws IOException {
    Files.delete(project.path(file));
    Run run = project.events();
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).matches("[^\n]*: error: [^\n]*\n");
    assertThat(Scratch.list(project.path("out"))).isEmpty();
  }
}
