package io.github.witnesskit.replay.jvm;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.replay.Recording;
import io.github.witnesskit.replay.run.Spot;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Call;
import io.github.witnesskit.replay.run.Trace.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns a run of a Java program into a counterexample. */
public final class Recorder {
  private Recorder() {}

  /**
   * Records a run.
   *
   * @param values what the run was given, in order
   * @throws InputException if a value does not fit its call
   */
  public static Recording record(
      Trace trace, List<Value> values, Optional<Producer> producer, Diagnostics diagnostics)
      throws InputException {
    Call misfit = trace.misfit().orElse(null);
    if (misfit != null && trace.failures().isEmpty()) {
      throw new InputException(
          Code.WRONG_TYPE,
          placeOf(misfit.at()),
          "the call returns "
              + JavaSteps.typeOf(misfit)
              + ", which cannot be value "
              + (trace.steps() + 1)
              + ", "
              + Printable.excerpt(values.get(trace.steps()).toString()));
    }
    if (trace.failures().isEmpty()) {
      long open = trace.calls().size() - (long) trace.steps();
      return new Recording(
          Optional.empty(),
          trace.ending() + (open == 0 ? "" : "; the values ran out after " + trace.steps()));
    }
    Failure failure = chosen(trace);
    if (failure.steps() < values.size()) {
      diagnostics.note(
          Code.UNUSED_VALUES,
          Place.NONE,
          "the violation came after " + failure.steps() + " of the " + values.size() + " values");
    }
    Spot target = failure.at();
    Violation violation =
        new Violation(failure.throwable(), target == null ? List.of() : List.of(target.site()), 0);
    List<Counterexample.Event> events =
        events(trace.calls().subList(0, failure.calls()), values, diagnostics);
    return new Recording(
        Optional.of(new Counterexample(events, violation, producer, diagnostics.list())),
        failure.describe());
  }

  /**
   * Every validator sees an uncaught throwable, so that comes before a caught one. An assertion is
   * taken at the moment when it failed, as {@code finally} blocks may read further inputs.
   */
  private static Failure chosen(Trace trace) {
    List<Failure> failures = trace.failures();
    Failure fatal = trace.fatalFailure().orElse(failures.get(0));
    Failure before = failures.get(Math.max(failures.size() - 2, 0));
    Spot at = fatal.at();
    return fatal.fatal() && at != null && before.at() != null && at.accepts(before.at())
        ? before
        : fatal;
  }

  private static List<Counterexample.Event> events(
      List<Call> calls, List<Value> values, Diagnostics diagnostics) {
    List<Counterexample.Event> events = new ArrayList<>(calls.size());
    int next = 0;
    for (Call call : calls) {
      Value.Type type = JavaSteps.typeOf(call);
      Value value = type == Value.Type.STRING ? Value.of("") : Value.ofBits(type, 0);
      if (call.given()) {
        value = JavaSteps.loosely(values.get(next++), type).orElseThrow();
      } else if (events.size() == next) {
        diagnostics.warning(
            Code.DEFAULT_VALUE,
            placeOf(call.at()),
            "this is the first call without a value; each such call got its type's default");
      }
      CallSite site = call.at() == null ? CallSite.inFile("", -1, 0) : call.at().site();
      events.add(new Counterexample.Returned(value, site, 0));
    }
    return events;
  }

  private static Place placeOf(@Nullable Spot spot) {
    return spot == null ? Place.NONE : spot.place();
  }
}
