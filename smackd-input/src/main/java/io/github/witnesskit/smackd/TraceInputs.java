package io.github.witnesskit.smackd;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample.Returned;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.text.Printable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives the program's inputs their sites and typed values, and says what is odd about them. */
final class TraceInputs {
  /** The calls that a function and a position stand for, and which each thread made last. */
  private record CallsAtPosition(
      CNondetType type, List<CallSite> sites, Map<Integer, Turn> turns) {}

  private record Key(String function, String file, int line, int byteColumn) {}

  /** Which of several calls a thread made last, and at which step. */
  private record Turn(int call, int step) {}

  private final StepTable steps;
  private final SmackSources sources;
  private final DataModel model;
  private final Diagnostics diagnostics;

  private final Map<Key, CallsAtPosition> known = new HashMap<>();

  TraceInputs(StepTable steps, SmackSources sources, DataModel model, Diagnostics diagnostics) {
    this.steps = steps;
    this.sources = sources;
    this.model = model;
    this.diagnostics = diagnostics;
  }

  /**
   * The event, or nothing for a pointer.
   *
   * @throws InputException if the value is lost
   */
  Optional<Returned> returned(Item.Input input, int step, int thread) throws InputException {
    CallSite.InDebugInfo at = steps.position(step);
    CallsAtPosition call = calls(input.function(), at);
    if (call.type == CNondetType.POINTER) {
      diagnostics.note(
          Code.POINTER_SKIPPED,
          at.place(),
          "a witness cannot state a pointer, so this one is skipped");
      return Optional.empty();
    }
    Value value = Values.read(input.value(), call.type, model).orElse(null);
    if (value == null) {
      throw lost(
          at,
          Printable.excerpt(input.value()) + " is no " + call.type + " that a witness can state");
    }
    if (!Values.suits(input.value(), value, call.type, model)) {
      diagnostics.warning(
          Code.VALUE_WRAPPED,
          at.place(),
          (Printable.excerpt(input.value()) + " is no " + call.type + " under " + model)
              + (" and is taken as " + value.text().orElseThrow())
              + "; check the data model, and SMACK's integer encoding");
    }
    return Optional.of(new Returned(value, whoseTurn(call, step), thread));
  }

  private CallsAtPosition calls(String function, CallSite.InDebugInfo at) throws InputException {
    Key key = new Key(function, at.file(), at.line(), at.byteColumn().orElse(0));
    CallsAtPosition calls = known.get(key);
    if (calls != null) {
      return calls;
    }
    if (!sources.isInTask(at.file())) {
      throw lost(at, "this input is in a file that is not among the task's inputs");
    }
    CNondetType type =
        sources
            .typeOf(function, at)
            .orElseThrow(
                () -> lost(at, "the type of " + Printable.excerpt(function) + " is unknown"));
    calls = new CallsAtPosition(type, sources.callsOf(function, at), new HashMap<>());
    known.put(key, calls);
    return calls;
  }

  /** Each use of a macro starts with the first call in its arguments. */
  private CallSite whoseTurn(CallsAtPosition calls, int step) {
    if (calls.sites.size() == 1) {
      return calls.sites.get(0);
    }
    Turn last = calls.turns.get(steps.thread(step));
    int call = 0;
    if (last != null && stays(last.step, step)) {
      call = (last.call + 1) % calls.sites.size();
    }
    calls.turns.put(steps.thread(step), new Turn(call, step));
    return calls.sites.get(call);
  }

  /** Whether a thread is nowhere else in the program between two of its steps. */
  private boolean stays(int from, int to) {
    CallSite.InDebugInfo at = steps.position(to);
    for (int i = to - 1; i > from; i--) {
      if (steps.thread(i) != steps.thread(to) || steps.isAt(i, at)) {
        continue;
      }
      boolean inProgram = steps.line(i) > 0 && !sources.isLibrary(steps.file(i));
      if (inProgram) {
        return false;
      }
    }
    return true;
  }

  static InputException lost(CallSite.InDebugInfo at, String reason) {
    return new InputException(Code.LOST_VALUE, at.place(), reason);
  }
}
