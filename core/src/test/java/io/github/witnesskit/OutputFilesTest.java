package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.FakeFormat.failingAfter;
import static io.github.witnesskit.FakeFormat.writing;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.io.AtomicFile;
import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.io.InputStream;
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
    for (FakeFormat format : List.of(writing("pipe", "new"), failingAfter("link", "new"))) {
      FutureTask<String> received = new FutureTask<>(() -> Files.readString(pipe));
      Thread reader = new Thread(received);
      reader.setDaemon(true);
      reader.start();
      assertThat(write(format).files().isEmpty()).isEqualTo(format.name().equals("link"));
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
        failingAfter("stale", "new"),
        failingAfter("input", "new"),
        failingAfter("twin", "new"),
        writing("good", "new"));
    assertThat(Scratch.list(directory)).containsExactly("a.c", "good", "input", "stale", "twin");
    assertThat(Files.readString(directory.resolve("a.c"))).contains("main");
  }

  private Path link(String name, String target) throws IOException {
    return Files.createSymbolicLink(directory.resolve(name), Path.of(target));
  }

  private Report write(FakeFormat... formats) {
    return new CTask(directory, "int main() { reach_error(); }")
        .witnesses()
        .violation(Violation.at(CTask.on(2)))
        .writeTo(directory, List.of(formats));
  }
}
