package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.replay.plan.Goal;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.text.Printable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Turns a run into a counterexample with exact places. */
public final class Recorder {
  /** The doubts about places that a run settles. */
  private static final Set<Code> SETTLED =
      Set.of(Code.OVERFLOW, Code.UNMARKED_FAILURE, Code.NO_TARGET);

  private final Optional<Producer> producer;
  private final Diagnostics diagnostics = new Diagnostics();

  public Recorder(Optional<Producer> producer) {
    this.producer = producer;
  }

  /**
   * Keeps what reading the values has reported, except doubts about places, which the run settles.
   */
  public void inherit(List<Diagnostic> earlier) {
    earlier.stream().filter(found -> !SETTLED.contains(found.kind())).forEach(diagnostics::add);
  }

  /**
   * Records a run on plain values.
   *
   * @throws InputException if a value does not fit its call
   */
  public Recorded record(Trace trace, List<Value> values) throws InputException {
    Trace.Failure failure = chosen(trace).orElse(null);
    int inputs = failure == null ? trace.inputs().size() : failure.inputs();
    List<Trace.InputCall> nondet =
        trace.inputs().stream().limit(inputs).filter(input -> !input.outside()).toList();
    int calls = nondet.size();
    for (int i = 0; i < Math.min(calls, values.size()); i++) {
      requireFit(values.get(i), i + 1, nondet.get(i));
    }
    if (failure == null) {
      boolean ranOut = calls > values.size();
      return unviolated(trace, ranOut ? "; the values ran out after " + values.size() : "");
    }
    if (calls < values.size()) {
      diagnostics.note(
          Code.UNUSED_VALUES,
          Place.NONE,
          "the violation came after " + calls + " of the " + values.size() + " values");
    } else if (calls > values.size()) {
      diagnostics.warning(
          Code.DEFAULT_VALUE,
          placeOf(nondet.get(values.size())),
          "this is the first call without a value; each such call got its type's default");
    }
    return record(trace, failure);
  }

  private static void requireFit(Value value, int number, Trace.InputCall input)
      throws InputException {
    if (value.text().isEmpty()) {
      throw new InputException(
          Code.BAD_VALUE,
          placeOf(input),
          "value " + number + " is null, but nondetString never gives null");
    }
    Value returned = input.value().orElse(null);
    if (returned == null || PlainValues.gives(value, false, returned)) {
      return;
    }
    String type =
        input
            .call()
            .flatMap(Construct.Call::nondetType)
            .map(Object::toString)
            .orElse(returned.type().toString());
    throw new InputException(
        Code.WRONG_TYPE,
        placeOf(input),
        "the call returns "
            + type
            + ", which cannot be value "
            + number
            + ", "
            + Printable.excerpt(value.literal()));
  }

  /** Records a run up to one of its failures. */
  public Recorded record(Trace trace, Trace.Failure failure) {
    if (failure.threaded()) {
      diagnostics.error(
          Code.INEXPRESSIBLE,
          Place.NONE,
          "the run has a value or its violation in a second thread, and a recording has no threads");
    }
    return upTo(failure, trace);
  }

  private Recorded upTo(Trace.Failure failure, Trace trace) {
    Violation violation =
        new Violation(failure.throwable(), failure.at().map(Recorder::siteOf).stream().toList(), 0);
    if (failure.violated().isOfMemorySafety()) {
      violation = violation.violating(failure.violated());
    }
    List<Trace.InputCall> inputs = trace.inputs().subList(0, failure.inputs());
    warnOfUnstated(inputs);
    return new Recorded(
        counterexample(inputs, violation),
        inputs,
        Optional.of(failure),
        Words.of(failure),
        trace.output());
  }

  private void warnOfUnstated(List<Trace.InputCall> inputs) {
    Set<Optional<SourceLine>> warned = new HashSet<>();
    for (Trace.InputCall input : inputs) {
      if (input.value().isEmpty() && warned.add(input.line())) {
        diagnostics.warning(
            Code.UNSTATED_INPUT,
            placeOf(input),
            "the witness leaves this input to a validator's search, as no waypoint can state a pointer or the bytes of __VERIFIER_nondet_memory");
      }
    }
  }

  /** Records the run of a finding, whether or not it violated the property. */
  public Optional<Recorded> record(Finding finding) {
    return finding
        .run()
        .map(
            trace ->
                finding
                    .match()
                    .or(() -> chosen(trace))
                    .map(failure -> upTo(failure, trace))
                    .orElseGet(() -> unviolated(trace, "")));
  }

  private Recorded unviolated(Trace trace, String remark) {
    return new Recorded(
        counterexample(trace.inputs(), Violation.unknown()),
        trace.inputs(),
        Optional.empty(),
        trace.detail() + remark,
        trace.output());
  }

  private Counterexample counterexample(List<Trace.InputCall> inputs, Violation violation) {
    List<Counterexample.Event> events = new ArrayList<>(inputs.size());
    for (Trace.InputCall input : inputs) {
      if (isStated(input)) {
        events.add(new Counterexample.Returned(input.value().orElseThrow(), siteOf(input), 0));
      }
    }
    return new Counterexample(events, violation, producer, diagnostics.list());
  }

  /**
   * Whether a recording has an event for a call. Without a declaration, {@code f()} may be a macro.
   */
  static boolean isStated(Trace.InputCall input) {
    if (!input.outside()) {
      return input.value().isPresent();
    }
    Optional<Scope.Meaning> callee =
        input.call().flatMap(call -> call.callee().map(call.scope()::meaningOf));
    return input.value().isPresent() && callee.equals(Optional.of(Scope.Meaning.FUNCTION));
  }

  /** Warns if a run violated the property, but never in a statement on the line of a target. */
  public void compare(Location target, Trace trace, Resolver resolver) throws InputException {
    List<? extends Construct> onLine =
        resolver.constructsOf(
            new Waypoint.Visit(
                Location.wholeLine(target.file(), target.line()).with(target.context()),
                Action.FOLLOW,
                0));
    for (Trace.Failure failure : trace.failures()) {
      if (failure.at().isPresent()
          && Goal.statementAt(failure.at().get(), resolver).filter(onLine::contains).isPresent()) {
        return;
      }
    }
    diagnostics.warning(
        Code.OTHER_TARGET, target.place(), "the witness ends here, but its values lead elsewhere");
  }

  /** Every validator sees the failure that ends a run, so that comes before one that was caught. */
  static Optional<Trace.Failure> chosen(Trace trace) {
    List<Trace.Failure> failures = trace.failures();
    if (failures.isEmpty()) {
      return Optional.empty();
    }
    if (trace.ending() == Trace.Ending.VIOLATED) {
      return Optional.of(failures.get(failures.size() - 1));
    }
    return Optional.of(failures.get(0));
  }

  private static CallSite siteOf(Trace.InputCall input) {
    Construct.Call call = input.call().orElse(null);
    if (call == null) {
      return input
          .line()
          .map(line -> CallSite.inFile(line.file().name(), line.number()))
          .orElse(CallSite.inFile("", -1));
    }
    return CallSite.inFile(call.file().name(), call.anchor().line(), call.anchor().column());
  }

  private static CallSite siteOf(SourceLine line) {
    Place place = Words.place(line);
    return CallSite.inFile(place.file(), place.line(), place.column());
  }

  private static Place placeOf(Trace.InputCall input) {
    return input.line().isEmpty() ? Place.NONE : siteOf(input).place();
  }
}
