package io.github.witnesskit.replay.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.witnesskit.replay.child.Runner;
import io.github.witnesskit.replay.child.Script;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Workspace;
import io.github.witnesskit.source.SourceFile;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.OptionalInt;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A JVM for one run. It starts at once, so that it boots while the program compiles. */
final class ChildJvm {
  /** How {@code -XX:+ExitOnOutOfMemoryError} ends a JVM. */
  private static final int OUT_OF_MEMORY = 3;

  private static final String VM_LOG = "vm.log";
  private static final String PROGRAM = "program.jar";

  private final Workspace workspace;
  private final Budget budget;
  private final Process process;

  ChildJvm(Workspace workspace, Budget budget) throws IOException {
    this.workspace = workspace;
    this.budget = budget;
    for (Class<?> type : Runner.classes()) {
      try (InputStream in = Javac.bytecodeOf(type)) {
        workspace.write("runner/" + Javac.pathOf(type.getName()), in.readAllBytes());
      }
    }
    List<String> command =
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-ea",
            "-Xmx" + budget.megabytes() + "m",
            "-Xss64m",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            // A program could catch the error, and take a path that only the limit opened.
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:+LogVMOutput",
            "-XX:LogFile=../" + VM_LOG,
            "-XX:-OmitStackTraceInFastThrow",
            "-Dfile.encoding=UTF-8",
            "-Djava.io.tmpdir=" + workspace.home(),
            "-cp",
            // A JVM opens the second entry only when the first lacks a class.
            workspace.resolve("runner") + File.pathSeparator + workspace.resolve(PROGRAM),
            Runner.class.getName(),
            workspace.resolve("log").toString(),
            Long.toString(ProcessHandle.current().pid()));
    process = workspace.start(command, Redirect.DISCARD);
  }

  Trace run(JavaBuild build, Script script, List<SourceFile> files) throws IOException {
    install(build.classes());
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(process.getOutputStream()))) {
      script.write(out);
    } catch (IOException childIsGone) {
      // Its log then lacks the line that says it has started.
    }
    OptionalInt status = workspace.await(process, budget.time());
    Trace trace = new Trace(workspace.resolve("log"), files, status, budget);
    if (status.orElse(0) == OUT_OF_MEMORY && ranOutOfMemory()) {
      trace.cut(budget.memoryExceeded());
    }
    return trace;
  }

  /** A program can choose that exit status too. */
  private boolean ranOutOfMemory() throws IOException {
    return Files.readString(workspace.resolve(VM_LOG), ISO_8859_1)
        .contains("Terminating due to java.lang.OutOfMemoryError");
  }

  /** In a jar, as a file system may not hold all names of classes, or tell all of them apart. */
  private void install(List<Javac.Output> classes) throws IOException {
    try (ZipOutputStream jar =
        new ZipOutputStream(
            new BufferedOutputStream(Files.newOutputStream(workspace.resolve(PROGRAM))))) {
      jar.setLevel(Deflater.NO_COMPRESSION);
      for (Javac.Output output : classes) {
        ZipEntry entry = new ZipEntry(Javac.pathOf(output.className));
        entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0)); // Spares loading the time zones.
        jar.putNextEntry(entry);
        jar.write(output.bytes());
      }
    }
  }
}
