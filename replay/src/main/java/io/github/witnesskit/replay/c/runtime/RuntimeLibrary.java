package io.github.witnesskit.replay.c.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.witnesskit.replay.c.compiler.Cc;
import io.github.witnesskit.replay.run.Workspace;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The library that monitors a C program. It is compiled while the program is being prepared. */
public final class RuntimeLibrary implements Closeable {
  public static final String FILE = "libwitnesskit.so";

  private static final List<String> SOURCES =
      List.of(
          "runtime.c",
          "probes.h",
          "threads.c",
          "monitor.c",
          "inputs.c",
          "faults.c",
          "blocks.c",
          "losses.c",
          "library.c",
          "feedback.c",
          "network.c",
          "server.c");

  /** By the command that made it. No program changes it. */
  private static final Map<List<String>, byte[]> COMPILED = new ConcurrentHashMap<>();

  private final Cc cc;
  private @Nullable Workspace workspace;
  private @Nullable Process process;

  public RuntimeLibrary(Cc cc) {
    this.cc = cc;
  }

  /** The declarations that each instrumented unit starts with. */
  public static String header() throws IOException {
    return resource("probes.h");
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(RuntimeLibrary.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  /** Starts the compiler, unless the library is there. */
  public void start() throws IOException {
    if (!COMPILED.containsKey(cc.command())) {
      Workspace own = new Workspace();
      workspace = own;
      for (String name : SOURCES) {
        own.write(name, resource(name).getBytes(UTF_8));
      }
      process =
          cc.start(
              own,
              List.of(
                  "-shared",
                  "-fPIC",
                  "-ftls-model=initial-exec",
                  "-Wl,-z,now",
                  "-Wl,-soname," + FILE,
                  "-pthread",
                  "../runtime.c",
                  "-lm",
                  "-o",
                  "../" + FILE));
    }
  }

  /** Waits for the compiler, if {@link #start} has started it. */
  public byte[] library() throws IOException {
    byte[] known = COMPILED.get(cc.command());
    if (known != null) {
      return known;
    }
    if (workspace != null && process != null) {
      List<String> errors = cc.await(workspace, process);
      if (!errors.isEmpty()) {
        throw cc.failure("replay's monitor", errors);
      }
      COMPILED.put(cc.command(), Files.readAllBytes(workspace.resolve(FILE)));
    }
    return requireNonNull(COMPILED.get(cc.command()));
  }

  @Override
  public void close() {
    if (workspace != null) {
      workspace.close();
    }
  }
}
