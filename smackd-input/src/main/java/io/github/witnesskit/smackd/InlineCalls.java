package io.github.witnesskit.smackd;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.boogie.Placement;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.smackd.WrittenCalls.WrittenCall;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.task.TaskSources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The inline Boogie in the sources of a C task. The sources are not preprocessed, and a call in a
 * macro's body is listed once, where the macro is defined. Immutable.
 *
 * <pre>{@code
 * for (InlineCall call : InlineCalls.of(task).calls()) {
 *   call.problem().ifPresent(System.err::println);
 * }
 * }</pre>
 */
public final class InlineCalls {
  private final List<InlineCall> calls = new ArrayList<>();
  private final List<Diagnostic> diagnostics;

  private InlineCalls(CTaskIndex index) {
    diagnostics = new ArrayList<>(index.sources().diagnostics());
    for (SourceFile file : index.sources().files()) {
      try {
        for (WrittenCall call :
            WrittenCalls.in(TaskSources.textOf(file), name -> placementOf(name).isPresent())) {
          Placement placement = placementOf(call.function()).orElseThrow();
          // Without a format, a function with a longer name is something else.
          if (call.function().equals(placement.functionName())
              || call.arguments().get(0).startsWith("\"")) {
            Place place = new Place(file.name(), call.start().line(), call.start().column());
            calls.add(new InlineCall(place, placement, call));
          }
        }
      } catch (InputException e) {
        diagnostics.add(e.diagnostic());
      }
    }
  }

  /**
   * Reads all sources of a task. It needs no property and no data model.
   *
   * @throws InputException if the task's inputs hold no source
   */
  public static InlineCalls of(Task task) throws InputException {
    return new InlineCalls(SmackSources.indexOf(task));
  }

  /** The calls, in the order of the files and their text. */
  public List<InlineCall> calls() {
    return List.copyOf(calls);
  }

  /** The inputs that could not be read. What is wrong with a call is its own problem. */
  public List<Diagnostic> diagnostics() {
    return List.copyOf(diagnostics);
  }

  /** Like SMACK, this knows a function by a part of its name. */
  private static Optional<Placement> placementOf(String function) {
    return Arrays.stream(Placement.values())
        .filter(placement -> function.contains(placement.functionName()))
        .findFirst();
  }
}
