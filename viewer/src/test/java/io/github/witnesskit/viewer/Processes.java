package io.github.witnesskit.viewer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Waits for a browser or its driver to start, and ends it. */
final class Processes {
  static final Duration PATIENCE = Duration.ofMinutes(2);

  private Processes() {}

  /** The first group of a pattern, once the process's log has it. */
  static String await(Process process, Path log, Pattern started) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (process.isAlive() && Instant.now().isBefore(deadline)) {
      Matcher found = started.matcher(Files.readString(log));
      if (found.find()) {
        return found.group(1);
      }
      Thread.sleep(20);
    }
    throw new IOException("it did not start: " + Files.readString(log));
  }

  static void end(Process process) {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }
}
