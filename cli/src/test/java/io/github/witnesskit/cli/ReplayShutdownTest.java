package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Witness;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.replay.Replay;
import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An interrupt or the end of the JVM leaves no process, thread or file of replay. */
@DisabledOnOs(OS.WINDOWS)
class ReplayShutdownTest {
  private enum Stop {
    INTERRUPT,
    SIGTERM
  }

  @TempDir Path directory;

  /** Waits for a line of input at its first smaller run, and again once it has been stopped. */
  public static final class Shrinking {
    private static final Scanner INPUT = new Scanner(System.in, UTF_8);

    public static void main(String[] args) throws IOException {
      Task task = task(Path.of(args[0]), Language.valueOf(args[1]), args[3]);
      Replay replay = Replay.of(task);
      Witness witness =
          Witnesses.of(task).from(replay.run(List.of(Value.of(99))).orElseThrow()).build();
      // The JVM outlives a signal until this method has had the chance to start something new.
      CompletableFuture<Boolean> done = new CompletableFuture<>();
      Runtime.getRuntime().addShutdownHook(new Thread(done::join));
      List<Integer> reports = new ArrayList<>();
      try {
        replay.shrink(
            witness,
            Duration.ofHours(1),
            left -> {
              reports.add(left);
              if (reports.size() == 2) {
                pause(Stop.valueOf(args[2]));
              }
            });
      } catch (InterruptedIOException expected) {
        System.out.println("interrupted, with the threads " + threadsOfReplay());
        INPUT.nextLine();
      } finally {
        done.complete(true);
      }
    }

    private static void pause(Stop stop) {
      System.out.println("halfway");
      INPUT.nextLine();
      if (stop == Stop.INTERRUPT) {
        Thread.currentThread().interrupt();
      }
    }

    /** A cleanup thread is a shutdown hook, and ends with the JVM. */
    private static List<String> threadsOfReplay() {
      return Thread.getAllStackTraces().keySet().stream()
          .map(Thread::getName)
          .filter(name -> name.startsWith("witnesskit") && !name.endsWith("cleanup"))
          .toList();
    }
  }

  /** Runs a program only once the JVM shuts down. */
  public static final class ReplayingHook {
    public static void main(String[] args) {
      Replay replay = Replay.of(task(Path.of(args[0]), Language.JAVA, "5"));
      FutureTask<Boolean> run =
          new FutureTask<>(
              () -> {
                System.out.println(replay.run(List.of(Value.of(99))).values());
                return true;
              });
      Runtime.getRuntime().addShutdownHook(new Thread(run));
    }
  }

  /** Above 50 the first smaller run is followed by more trials, and above 5 by the clean run. */
  @ParameterizedTest
  @CsvSource({
    "JAVA, INTERRUPT, 50",
    "JAVA, SIGTERM, 50",
    "JAVA, SIGTERM, 5",
    "C, INTERRUPT, 50",
    "C, SIGTERM, 50",
    "C, SIGTERM, 5"
  })
  void shrinkingStopsHalfway(Language language, Stop stop, String failsAbove) throws Exception {
    if (language == Language.C) {
      Programs.require("cc");
    }
    Path temporary = directory.resolve("tmp");
    Process jvm =
        java(Shrinking.class, directory.toString(), language.name(), stop.name(), failsAbove);
    try (BufferedReader said = jvm.inputReader(UTF_8)) {
      assertThat(said.readLine()).isEqualTo("halfway");
      List<ProcessHandle> started = jvm.descendants().toList();
      assertThat(started).isNotEmpty();
      assertThat(Scratch.list(temporary)).isNotEmpty();

      if (stop == Stop.SIGTERM) {
        jvm.toHandle().destroy();
        awaitEmpty(temporary);
      }
      nextLine(jvm);

      assertThat(said.readLine()).isEqualTo("interrupted, with the threads []");
      assertThat(started.stream().filter(ProcessHandle::isAlive)).isEmpty();
      assertThat(Scratch.list(temporary)).isEmpty();
      nextLine(jvm);
      assertThat(jvm.waitFor()).isEqualTo(stop == Stop.SIGTERM ? 143 : 0);
    } finally {
      jvm.destroyForcibly();
    }
  }

  @Test
  void aShutdownHookMayStillReplay() throws Exception {
    Process jvm = java(ReplayingHook.class, directory.toString());
    try (BufferedReader said = jvm.inputReader(UTF_8)) {
      assertThat(said.readLine()).isEqualTo("[int 99]");
    }
    assertThat(jvm.waitFor()).isEqualTo(0);
    assertThat(Scratch.list(directory.resolve("tmp"))).isEmpty();
  }

  private Process java(Class<?> main, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + Files.createDirectory(directory.resolve("tmp")),
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    command.addAll(List.of(arguments));
    return Programs.java(command).start();
  }

  private static void nextLine(Process jvm) throws IOException {
    jvm.getOutputStream().write('\n');
    jvm.getOutputStream().flush();
  }

  /** It gives up after a minute, so that a fault fails the test and does not hang it. */
  private static void awaitEmpty(Path folder) throws Exception {
    for (int i = 0; i < 6000 && !Scratch.list(folder).isEmpty(); i++) {
      Thread.sleep(10);
    }
  }

  private static Task task(Path directory, Language language, String failsAbove) {
    String java =
        """
        class Main { public static void main(String[] a) {
          assert org.sosy_lab.sv_benchmarks.Verifier.nondetInt() <= %s; } }"""
            .formatted(failsAbove);
    String c =
        """
        int __VERIFIER_nondet_int(void); void reach_error(void);
        int main(void) { if (__VERIFIER_nondet_int() > %s) reach_error(); }"""
            .formatted(failsAbove);
    return language == Language.JAVA
        ? Task.java()
            .input(Scratch.write(directory, "Main.java", java))
            .property(Property.VALID_ASSERT)
            .build()
        : Task.c()
            .input(Scratch.write(directory, "a.c", c))
            .property(Property.UNREACH_CALL)
            .dataModel(Task.DataModel.LP64)
            .build();
  }
}
