package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.cli.CodeTest.assertRefused;

import io.github.witnesskit.Code;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.cli.batch.BatchJob;
import io.github.witnesskit.io.Lines;
import io.github.witnesskit.replay.Replay;
import io.github.witnesskit.replay.ValuesFile;
import io.github.witnesskit.testing.Scratch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Like {@link CodeTest}, for the faults of replay and of the command line. */
class ReplayCodeTest {
  @TempDir Path directory;

  @Test
  void ofProgramsAndValues() throws IOException {
    Replay failing =
        Replay.of(task("class Main { public static void main(String[] a) { assert false; } }"));

    assertThat(failing.run(List.of(Value.of(1))).orElseThrow().diagnostics().get(0).kind())
        .isEqualTo(Code.UNUSED_VALUES);
    assertRefused(
        Code.NO_MAIN,
        () ->
            Replay.of(
                    Task.java()
                        .input(Scratch.write(directory, "Other.java", "class Other {}"))
                        .build())
                .run(List.of()));
    assertRefused(
        Code.NOT_COMPILED, () -> Replay.of(task("class Main { int n = \"\"; }")).run(List.of()));
    assertRefused(Code.BAD_VALUES, () -> ValuesFile.read(Scratch.write(directory, "v", "{}")));
  }

  @Test
  void ofFilesThatOptionsName() throws IOException {
    Path file = Scratch.write(directory, "file", "one-word");
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(InputStream.nullInputStream(), said, said, () -> false, Map.of());
    CommandSyntax syntax = new CommandSyntax("test", "");
    Option<Path> existing = syntax.option(Path.class, "--existing", "FILE", "");
    Option<Path> below = syntax.option(Path.class, "--below", "FILE", "");

    syntax.parse(
        List.of("--existing", file.toString(), "--below", file.resolve("x").toString()), terminal);

    assertRefused(
        Code.BAD_BATCH,
        () ->
            terminal.read(
                existing,
                (in, name) -> BatchJob.ofLines(new Lines(in, name), file, Optional.empty())));
    assertRefused(
        Code.OUTPUT_IS_INPUT, () -> OutputFile.refuseInputs(existing, List.of(file), "no"));
    assertRefused(Code.UNWRITABLE, () -> OutputFile.write(below, out -> out.write(0)));
  }

  @Test
  void ofAFaultThatNoInputHas() {
    assertThat(Terminal.failure("a command is missing").kind()).isEqualTo(Code.FAILED);
    assertThat(Run.of().err()).contains(Terminal.failure("a command is missing").toString());
  }

  private Task task(String source) {
    return Task.java()
        .input(Scratch.write(directory, "Main.java", source))
        .property(Property.VALID_ASSERT)
        .build();
  }
}
