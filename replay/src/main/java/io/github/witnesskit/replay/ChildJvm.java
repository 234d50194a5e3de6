package io.github.witnesskit.replay;

import io.github.witnesskit.replay.child.Runner;
import io.github.witnesskit.replay.child.Script;
import io.github.witnesskit.source.SourceFile;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;

/** A JVM for one run. It starts at once, so that it boots while the program compiles. */
final class ChildJvm {
  /** How {@code -XX:+ExitOnOutOfMemoryError} ends a JVM. */
  private static final int OUT_OF_MEMORY = 3;

  private final Workspace workspace;
  private final Budget budget;
  private final Process process;

  ChildJvm(Workspace workspace, Budget budget) throws IOException {
    this.workspace = workspace;
    this.budget = budget;
    for (Class<?> type : Runner.classes()) {
      try (InputStream in = Javac.bytecodeOf(type)) {
        install(type.getName(), in.readAllBytes());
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
            "-XX:-OmitStackTraceInFastThrow",
            "-Dfile.encoding=UTF-8",
            "-Djava.io.tmpdir=" + workspace.home(),
            "-cp",
            workspace.resolve("classes").toString(),
            Runner.class.getName(),
            workspace.resolve("log").toString(),
            Long.toString(ProcessHandle.current().pid()));
    process = workspace.start(command, Redirect.DISCARD);
  }

  Trace run(JavaBuild build, Script script, List<SourceFile> files) throws IOException {
    for (Javac.Output output : build.classes()) {
      install(output.className, output.bytes());
    }
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(process.getOutputStream()))) {
      script.write(out);
    } catch (IOException childIsGone) {
      // Its log then lacks the line that says it has started.
    }
    OptionalInt status = workspace.await(process, budget.time());
    Trace trace = new Trace(workspace.resolve("log"), files, status, budget);
    if (status.orElse(0) == OUT_OF_MEMORY && !trace.hasExited()) {
      trace.cut(budget.memoryExceeded());
    }
    return trace;
  }

  private void install(String className, byte[] bytecode) throws IOException {
    workspace.write("classes/" + Javac.pathOf(className), bytecode);
  }
}
