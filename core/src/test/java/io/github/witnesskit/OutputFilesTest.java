package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.io.AtomicFile;
import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Outputs whose names are links, pipes or descriptors. */
@DisabledOnOs(OS.WINDOWS)
class OutputFilesTest {
  private static final AtomicFile.Content NEW = out -> out.write("new".getBytes(UTF_8));

  @TempDir Path directory;

  private record Stub(String name, boolean fails) implements WitnessFormat {
    @Override
    public String fileName() {
      return name;
    }

    @Override
    public void write(Witness witness, OutputStream out) throws IOException {
      NEW.writeTo(out);
      if (fails) {
        throw new IOException("disk full");
      }
    }

    @Override
    public boolean recognizes(String start) {
      return false;
    }

    @Override
    public Reading read(InputStream in, String file) {
      throw new UnsupportedOperationException();
    }
  }

  @Test
  void aChainOfLinksIsFollowedAndStays() throws IOException {
    Path target = Scratch.write(directory, "store/file", "old");
    link("store/second", "file");
    Path first = link("first", "store/second");

    AtomicFile.write(first, NEW);
    assertThat(Files.readString(target)).isEqualTo("new");
    assertThat(Files.isSymbolicLink(first)).isTrue();
    assertThat(Scratch.list(directory.resolve("store"))).containsExactly("file", "second");
  }

  @Test
  void aLinksTargetNeverShowsAPart() throws IOException {
    Path target = Scratch.write(directory, "file", "old");
    AtomicFile.write(
        link("link", "file"),
        out -> {
          NEW.writeTo(out);
          out.flush();
          assertThat(Files.readString(target)).isEqualTo("old");
        });
    assertThat(Files.readString(target)).isEqualTo("new");
  }

  @Test
  void aDanglingLinkGetsItsTargetAndALoopIsRefused() throws IOException {
    AtomicFile.write(link("link", "file"), NEW);
    assertThat(Files.readString(directory.resolve("file"))).isEqualTo("new");
    Path loop = link("loop", "loop");
    assertThat(assertThrows(IOException.class, () -> AtomicFile.write(loop, NEW)))
        .hasMessageThat()
        .contains("form a loop");
  }

  @Test
  void aPipeIsWrittenToAndNeverRemoved() throws Exception {
    Path pipe = directory.resolve("pipe");
    new ProcessBuilder(Programs.require("mkfifo").toString(), pipe.toString()).start().waitFor();
    link("link", "pipe");
    for (Stub format : List.of(new Stub("pipe", false), new Stub("link", true))) {
      FutureTask<String> received = new FutureTask<>(() -> Files.readString(pipe));
      Thread reader = new Thread(received);
      reader.setDaemon(true);
      reader.start();
      assertThat(write(format).files().isEmpty()).isEqualTo(format.fails());
      assertThat(received.get(60, SECONDS)).isEqualTo("new");
      assertThat(Files.exists(pipe) && !Files.isRegularFile(pipe)).isTrue();
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theFileBehindADescriptorIsAppendedTo() throws IOException {
    Path log = Scratch.write(directory, "log", "old ").toRealPath();
    try (InputStream open = Files.newInputStream(log);
        Stream<Path> descriptors = Files.list(Path.of("/dev/fd"))) {
      Path descriptor =
          descriptors.filter(fd -> AtomicFile.isOneOf(fd, List.of(log))).findFirst().orElseThrow();
      AtomicFile.write(descriptor, NEW);
      assertThat(AtomicFile.remove(descriptor)).isFalse();
      assertThat(new String(open.readAllBytes(), UTF_8)).isEqualTo("old new");
    }
  }

  @Test
  void aFailureRemovesTheOlderWitnessBehindALinkButNothingElse() throws IOException {
    Scratch.write(directory, "older", "old");
    link("stale", "older");
    link("input", "a.c");
    link("twin", "good");

    write(
        new Stub("stale", true),
        new Stub("input", true),
        new Stub("twin", true),
        new Stub("good", false));
    assertThat(Scratch.list(directory)).containsExactly("a.c", "good", "input", "stale", "twin");
    assertThat(Files.readString(directory.resolve("a.c"))).contains("main");
  }

  private Path link(String name, String target) throws IOException {
    return Files.createSymbolicLink(directory.resolve(name), Path.of(target));
  }

  private Report write(Stub... formats) {
    return new CTask(directory, "int main() { reach_error(); }")
        .witnesses()
        .violation(Violation.at(CTask.on(2)))
        .writeTo(directory, List.of(formats));
  }
}
