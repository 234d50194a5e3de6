package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.EventFile;
import io.github.witnesskit.Property;
import io.github.witnesskit.Witness;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.io.AtomicFile;
import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import io.github.witnesskit.yaml.TaskDefinition;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults that only a JVM of its own can have. */
class ProcessFaultsTest {
  private Project project;

  /** Writes the project's witnesses with a fixed clock and UUID. */
  public static final class Fixed {
    public static void main(String[] args) throws IOException {
      Project project = new Project(Path.of(args[0]));
      Witnesses.of(
              TaskDefinition.read(project.path("task.yml")).task().producer("İı é", "1").build())
          .from(EventFile.read(project.path("events.jsonl")))
          .clock(Clock.fixed(Instant.EPOCH, ZoneId.systemDefault()))
          .uuid(new UUID(0, 1))
          .writeTo(project.path(args[1]));
    }
  }

  /** Stops in the middle of a witness, and says so. */
  public static final class Stuck {
    public static void main(String[] args) throws IOException {
      AtomicFile.write(
          Path.of(args[0]),
          out -> {
            out.write(new byte[1 << 20]);
            System.out.println("halfway");
            out.write(System.in.read());
          });
    }
  }

  @BeforeEach
  void createProject(@TempDir Path directory) {
    project = Project.in(directory);
  }

  @Test
  void localeZoneAndCharsetChangeNoByte() throws Exception {
    project.edit("events.jsonl", "\"int\"", "\"INT\"");
    Fixed.main(new String[] {project.directory().toString(), "here"});
    Process turkish =
        java(
                "-Duser.language=tr",
                "-Duser.country=TR",
                "-Duser.timezone=Asia/Istanbul",
                "-Dfile.encoding=ISO-8859-9",
                Fixed.class.getName(),
                project.directory().toString(),
                "there")
            .start();

    assertThat(turkish.waitFor()).isEqualTo(0);
    for (String name : List.of("witness.yml", "witness.graphml")) {
      assertThat(Files.readString(project.path("there/" + name)))
          .isEqualTo(Files.readString(project.path("here/" + name)));
    }
    assertThat(Project.describe(Witness.read(project.path("there/witness.yml"))))
        .isEqualTo(Project.WAYPOINTS);
  }

  @Test
  void aKillWhileWritingLeavesNoWitness() throws Exception {
    Process writer =
        java(Stuck.class.getName(), project.path("out/witness.yml").toString()).start();
    try (BufferedReader said = writer.inputReader(UTF_8)) {
      assertThat(said.readLine()).isEqualTo("halfway");
    } finally {
      writer.toHandle().destroyForcibly();
      writer.waitFor();
    }
    assertThat(Scratch.list(project.path("out"))).hasSize(1);
    assertThat(Scratch.list(project.path("out")).get(0)).matches("\\..*\\.tmp");
  }

  /** The shell's limit on a file's size fails a write just as a full disk does. */
  @Test
  void aDiskThatFillsUpIsNoSuccess() throws Exception {
    project.events();
    ProcessBuilder limited =
        java(
            Main.class.getName(),
            "events",
            "--events",
            "events.jsonl",
            "--task",
            "task.yml",
            "--out-dir",
            "out");
    limited
        .command()
        .addAll(
            0,
            List.of(Programs.require("sh").toString(), "-c", "ulimit -f 1 && exec \"$@\"", "sh"));
    Process process = limited.directory(project.directory().toFile()).start();

    assertThat(new String(process.getErrorStream().readAllBytes(), UTF_8))
        .contains("witness.graphml: error: not written");
    assertThat(process.waitFor()).isEqualTo(1);
    assertThat(Scratch.list(project.path("out"))).isEmpty();
  }

  /** The first has too many tokens for the heap, and the second too many bytes. */
  @ParameterizedTest
  @ValueSource(ints = {100_000, 600_000})
  void aCSourceThatExceedsTheHeapLosesOnlyItsColumns(int lines) throws Exception {
    project.write(
        "a.c", "int main() { int x;\n" + "x = __VERIFIER_nondet_int();\n".repeat(lines) + "}\n");
    project.write("c.prp", Property.UNREACH_CALL.specification());
    project.write(
        "c.jsonl",
        """
        {"kind": "header", "version": 2}
        {"kind": "nondet_return", "type": "int", "value": 1, "location": {"file_name": "a.c", "line": 2}}
        {"kind": "target", "location": {"file_name": "a.c", "line": 3}}
        """);

    assertThat(
            inHeap("32m", "events --events c.jsonl --input a.c --property c.prp --data-model LP64"))
        .contains("a.c: warning: parsing the source takes more memory than this JVM may use");
    assertThat(project.waypoints()).containsExactly("2:0 \\result == 1", "3:0").inOrder();
  }

  @Test
  void longStringsNeedLittleMoreHeapThanTheyTake() throws Exception {
    String value =
        Project.EVENTS.lines().toList().get(2).replace("é@@@", "\\u00e9".repeat(500_000));
    project.edit(
        "events.jsonl",
        "{\"kind\": \"violation",
        (value + "\n").repeat(12) + "{\"kind\": \"violation");

    assertThat(inHeap("64m", "events --events events.jsonl --task task.yml -q")).isEmpty();
  }

  /** What a command that must succeed prints as diagnostics. */
  private String inHeap(String size, String command) throws Exception {
    ProcessBuilder builder = java("-Xmx" + size, Main.class.getName());
    builder.command().addAll(List.of((command + " --out-dir out").split(" ")));
    Process process = builder.directory(project.directory().toFile()).start();
    String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);
    assertWithMessage(errors).that(process.waitFor()).isEqualTo(0);
    return errors;
  }

  private static ProcessBuilder java(String... args) {
    List<String> command =
        new ArrayList<>(
            List.of(
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path")));
    command.addAll(List.of(args));
    return Programs.java(command);
  }
}
