package io.github.witnesskit.smackd;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Counterexample.Event;
import io.github.witnesskit.Counterexample.Forked;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Task;
import io.github.witnesskit.Violation;
import io.github.witnesskit.io.Diagnostics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Walks the last execution up to its failure, and collects the counterexample. */
final class Extraction {
  private final SmackTrace trace;
  private final StepTable steps;
  private final Place origin;
  private final Task task;
  private final SmackSources sources;
  private final Diagnostics diagnostics = new Diagnostics();
  private final TraceInputs inputs;
  private final Threads threads;
  private final List<Event> events = new ArrayList<>();

  /** For each thread, the index of its latest step outside SMACK's library. */
  private final Map<Integer, int[]> latestSteps = new HashMap<>();

  /** For each thread whose function is not known yet, the index of the event that started it. */
  private final Map<Integer, Integer> unnamed = new HashMap<>();

  private int forks;

  Extraction(SmackTrace trace, StepTable steps, Place origin, Task task) throws InputException {
    this.trace = trace;
    this.steps = steps;
    this.origin = origin;
    this.task = task;
    Task.DataModel model =
        task.dataModel()
            .orElseThrow(
                () ->
                    new InputException(
                        Code.NO_DATA_MODEL, Place.NONE, "a C task needs its data model"));
    sources = SmackSources.of(task);
    inputs = new TraceInputs(steps, sources, model, diagnostics);
    threads = new Threads(steps, trace.lastExecution());
  }

  Counterexample counterexample() throws InputException {
    FailurePlace failure = new FailurePlace(trace, steps, sources);
    failure.refuseAnotherProgram(origin);
    if (trace.lastExecution() > 0) {
      diagnostics.note(
          Code.SEVERAL_EXECUTIONS,
          origin,
          "the trace has several executions, and the last is taken");
    }
    int cut = trace.failingStep().orElse(steps.size() - 1);
    try {
      for (int i = trace.lastExecution(); i <= cut; i++) {
        take(i);
      }
      noteUnrecordedValues();
    } catch (InputException e) {
      diagnostics.lostValue(e.diagnostic().place(), e.diagnostic().message());
    }
    List<CallSite> frames = List.copyOf(failure.frames(task.property(), origin, diagnostics));
    int thread = threads.numberOf(failure.thread());
    Violation violation = new Violation(List.of(), frames, thread <= forks ? thread : 0);
    return new Counterexample(
        events,
        failure.classified(violation, task.property()),
        Optional.of(new Producer("SMACK", trace.version().orElse(Producer.UNKNOWN.version()))),
        diagnostics.list());
  }

  private void take(int index) throws InputException {
    int thread = threads.numberOf(steps.thread(index));
    boolean own = !sources.isLibrary(steps.file(index));
    if (own && steps.line(index) > 0) {
      latestSteps.computeIfAbsent(thread, key -> new int[1])[0] = index;
    }
    if (own && steps.mentions(index, Descriptions.RESULT)) {
      for (Item item : steps.items(index)) {
        if (item instanceof Item.Input input && !input.isInternal()) {
          requireStarted(thread, index);
          inputs.returned(input, index, thread).ifPresent(events::add);
        }
      }
    }
    boolean mayNameThread = unnamed.containsKey(thread) && steps.mentions(index, Descriptions.CALL);
    if (mayNameThread || steps.mentions(index, Descriptions.FORK)) {
      followThreads(index, thread);
    }
  }

  private void followThreads(int index, int thread) throws InputException {
    for (Item item : steps.items(index)) {
      if (item instanceof Item.Fork fork) {
        fork(fork, index, thread);
      } else if (item instanceof Item.Call call && isThreadFunction(call)) {
        Integer event = unnamed.remove(thread);
        if (event != null) {
          Event fork = events.get(event);
          events.set(event, new Forked(fork.site(), fork.thread(), Optional.of(call.function())));
        }
      }
    }
  }

  /** The fork is in SMACK's pthread.c, and the program's call is the thread's last step before. */
  private void fork(Item.Fork fork, int index, int thread) throws InputException {
    requireStarted(thread, index);
    int[] call = latestSteps.get(thread);
    if (call == null) {
      throw TraceInputs.lost(steps.position(index), "no call of the program starts this thread");
    }
    Optional<String> function = Optional.of(fork.function()).filter(f -> !Library.isInternal(f));
    events.add(new Forked(sources.site(steps.position(call[0])), thread, function));
    int child = ++forks;
    if (function.isEmpty()) {
      unnamed.put(child, events.size() - 1);
    }
  }

  /** SMACK's wrapper makes calls of its own before that of the thread's function. */
  private static boolean isThreadFunction(Item.Call call) {
    return !call.isInternal()
        && !call.function().startsWith("__VERIFIER_")
        && !call.function().equals("pthread_self");
  }

  private void requireStarted(int thread, int index) throws InputException {
    if (thread > forks) {
      throw TraceInputs.lost(steps.position(index), "the trace does not show this thread's start");
    }
  }

  /** Releases before 1.8, 2.5 to 2.6.0 and Boogie record no results, and so not the marker. */
  private void noteUnrecordedValues() {
    for (int i = 0; i < steps.size(); i++) {
      if (steps.mentions(i, Descriptions.ENTRY) || steps.mentions(i, Descriptions.RESULT)) {
        return;
      }
    }
    diagnostics.warning(
        Code.NO_VALUES, origin, "this dialect records no inputs, so the witness has no values");
  }
}
