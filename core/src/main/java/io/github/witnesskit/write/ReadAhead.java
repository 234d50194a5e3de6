package io.github.witnesskit.write;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.SideThread;
import io.github.witnesskit.resolve.java.JavaTaskIndex;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.task.TaskIndex;
import io.github.witnesskit.task.TaskSources;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Parses the files that events name on another core. It goes from the last event to the first, so
 * that it meets the resolver in the middle.
 */
final class ReadAhead implements AutoCloseable {
  /** With fewer files or events, a thread costs more than it saves. */
  private static final int FEWEST = 20;

  /** Two large files at once may not fit a heap that holds each. */
  private static final int MOST_BYTES = 100_000;

  private final SideThread thread;
  private volatile boolean closed;

  ReadAhead(TaskIndex index, List<Counterexample.Event> events) {
    thread =
        Math.min(events.size(), index.sources().files().size()) < FEWEST
            ? SideThread.NONE
            : SideThread.ahead(() -> readAll(index, events));
  }

  /** Parses and hashes a file. */
  static void read(TaskIndex index, SourceFile file) {
    try {
      index.outline(file);
      TaskSources.hashOf(file);
    } catch (InputException e) {
      // Whoever needs the file meets the same problem, and reports it.
    }
  }

  @Override
  public void close() {
    closed = true;
    thread.close();
  }

  private void readAll(TaskIndex index, List<Counterexample.Event> events) {
    Set<String> seen = new HashSet<>();
    int files = index.sources().files().size();
    for (int i = events.size() - 1; i >= 0 && !closed && seen.size() < files; i--) {
      CallSite site = events.get(i).site();
      String name = site instanceof CallSite.InClass in ? in.className() : site.place().file();
      if (seen.add(name)) {
        Optional<SourceFile> file =
            site instanceof CallSite.InClass && index instanceof JavaTaskIndex java
                ? java.declaring(name)
                : index.sources().named(name);
        if (file.isPresent() && file.get().size() <= MOST_BYTES) {
          read(index, file.get());
        }
      }
    }
  }
}
