package io.github.witnesskit.replay.c.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.witnesskit.replay.c.compiler.Cc;
import io.github.witnesskit.replay.c.runtime.RuntimeLibrary;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** Runs a program that was built with its harness, once, to see whether it fails. */
final class Trial {
  /** Only the end of the output is kept, however much a program prints. */
  private static final String START = "{ ./offline 2>&1; echo \"status $?\"; } | tail -c 65536";

  private Trial() {}

  /**
   * What {@code a.out} did in place of failing. Empty if it failed.
   *
   * @param failure what it prints if it violates the property
   * @param network the name of an {@code enum network} in network.c
   */
  static Optional<String> miss(
      Workspace workspace, Cc cc, Pattern failure, Budget budget, String network, boolean hasAsan)
      throws IOException {
    workspace.requireExecution();
    workspace.write("offline.c", resource(Trial.class, "offline.c").getBytes(UTF_8));
    workspace.write("network.c", resource(RuntimeLibrary.class, "network.c").getBytes(UTF_8));
    // AddressSanitizer reserves terabytes, and so keeps the limit itself.
    String limit = "-DMEGABYTES=" + (hasAsan ? 0 : budget.megabytes());
    List<String> build = List.of("-DNETWORK=" + network, limit, "../offline.c", "-o", "offline");
    List<String> errors = cc.await(workspace, cc.start(workspace, build));
    if (!errors.isEmpty()) {
      return Optional.of("it could not be started: " + Cc.cause(errors));
    }
    Path log = workspace.resolve("output");
    String asan = "ASAN_OPTIONS=symbolize=0:hard_rss_limit_mb=" + budget.megabytes();
    Process process =
        workspace.start(List.of("env", asan, "sh", "-c", START), Redirect.to(log.toFile()));
    process.getOutputStream().close();
    OptionalInt ended = workspace.await(process, budget.time());
    if (ended.isEmpty()) {
      return Optional.of(budget.timeExceeded());
    }
    String output = Files.readString(log, ISO_8859_1);
    if (failure.matcher(output).find()) {
      return Optional.empty();
    }
    if (output.startsWith("harness: the network")) {
      return Optional.of("it was not run; " + Budget.HOW_TO_ALLOW_NETWORK);
    }
    String status = output.substring(Math.max(output.lastIndexOf("status "), 0)).strip();
    return Optional.of("it ended with " + status + " and showed no violation");
  }

  static String resource(Class<?> neighbour, String name) throws IOException {
    try (InputStream in = requireNonNull(neighbour.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
