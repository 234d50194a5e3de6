package io.github.witnesskit.replay.monitor;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.replay.run.Script.Guard;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Constructs;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceLine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds a column for the values of nondet calls that the source does not show. With {@code
 * IntSupplier s = Verifier::nondetInt}, a value on the line
 *
 * <pre>{@code
 * int y = Math.abs(x) + s.getAsInt();
 * }</pre>
 *
 * has no column, and so would be the result of {@code abs}. But it is also the result of the outer
 * call {@code getAsInt}, which has one. One more run shows which call returns first after each such
 * value. An instance serves one recording.
 */
final class IndirectInputs {
  private final Monitor monitor;
  private final Metadata metadata;
  private final List<Probe> probes = new ArrayList<>();

  /** For each line, the check of its indirect inputs, and then one for each of its calls. */
  private final Map<SourceLine, List<Check>> checks = new HashMap<>();

  /** A call that spans lines has one probe for all of them. */
  private final IdentityHashMap<Construct, Check> returns = new IdentityHashMap<>();

  IndirectInputs(Monitor monitor, Metadata metadata) {
    this.monitor = monitor;
    this.metadata = metadata;
  }

  /** The run with such values as results of their outer calls. Empty if that changes nothing. */
  Optional<Counterexample> atOuterCalls(Recorded recorded) throws IOException {
    List<SourceLine> lines =
        recorded.inputs().stream()
            .filter(IndirectInputs::isIndirect)
            .map(IndirectInputs::lineOf)
            .toList();
    if (lines.isEmpty()) {
      return Optional.empty();
    }
    Iterator<Optional<Construct>> outerCalls = outerCalls(lines, recorded).iterator();
    Counterexample run = recorded.run();
    List<Counterexample.Event> events = new ArrayList<>(run.events());
    List<Trace.InputCall> stated = recorded.inputs().stream().filter(Recorder::isStated).toList();
    for (int i = 0; i < stated.size(); i++) {
      Trace.InputCall input = stated.get(i);
      Construct call = isIndirect(input) ? outerCalls.next().orElse(null) : null;
      if (call != null && !isLeftmost(call, lineOf(input))) {
        events.set(i, resultOf(call, input.value().orElseThrow()));
      }
    }
    if (events.equals(run.events())) {
      return Optional.empty();
    }
    return Optional.of(
        new Counterexample(events, run.violation(), run.producer(), run.diagnostics()));
  }

  private static boolean isIndirect(Trace.InputCall input) {
    return input.call().isEmpty() && input.line().isPresent() && input.value().isPresent();
  }

  private static SourceLine lineOf(Trace.InputCall input) {
    SourceLine line = input.line().orElseThrow();
    return new SourceLine(line.file(), line.number(), Optional.empty());
  }

  /** For each indirect input, of which these are the lines, the call that returns next. */
  private List<Optional<Construct>> outerCalls(List<SourceLine> lines, Recorded recorded)
      throws IOException {
    for (SourceLine line : lines) {
      if (!checks.containsKey(line)) {
        checks.put(line, watch(line));
      }
    }
    Executable program =
        monitor
            .program()
            .build(
                new Instrumentation(
                    metadata.property(), metadata.dataModel(), probes, Optional.empty()));
    List<Value> values =
        recorded.inputs().stream().map(input -> input.value().orElse(Value.of(0))).toList();
    List<Integer> passed =
        program.run(script(lines, program), Tape.of(values), monitor.budget()).passed();

    List<Optional<Construct>> calls = new ArrayList<>();
    // In generate(Verifier::nondetInt).limit(2).sum(), no call returns the values.
    Set<SourceLine> withoutOuterCall = new HashSet<>();
    for (int i = 0; i < lines.size(); i++) {
      int segment = 2 * i + 1;
      calls.add(
          segment < passed.size() ? probes.get(passed.get(segment)).construct() : Optional.empty());
      if (calls.get(i).isEmpty()) {
        withoutOuterCall.add(lines.get(i));
      }
    }
    for (int i = 0; i < lines.size(); i++) {
      if (withoutOuterCall.contains(lines.get(i))) {
        calls.set(i, Optional.empty());
      }
    }
    return calls;
  }

  /** Two segments for each input: up to it, and up to the next return or input on its line. */
  private Script script(List<SourceLine> lines, Executable program) {
    Map<Check, String> unobservable = program.unobservable();
    List<Script.Segment> segments = new ArrayList<>();
    for (SourceLine line : lines) {
      List<Check> onLine = requireNonNull(checks.get(line));
      List<Check> observable =
          onLine.stream().filter(check -> check.whyUnobservable(unobservable) == null).toList();
      segments.add(upTo(onLine.subList(0, 1), Script.Join.MAY));
      segments.add(upTo(observable, Script.Join.NEVER));
    }
    segments.addAll(Script.FREE.segments());
    return new Script(segments, List.of(), List.of());
  }

  private static Script.Segment upTo(List<Check> any, Script.Join join) {
    Guard guard = new Guard(any, Guard.ANY_THREAD, Optional.empty(), 0, /* waits= */ true, join);
    return new Script.Segment(List.of(), Optional.of(guard), List.of());
  }

  private List<Check> watch(SourceLine line) throws InputException {
    List<Check> onLine = new ArrayList<>();
    onLine.add(add(Probe.Kind.UNSEEN_INPUT, line, Optional.empty()));
    for (Construct.Call call : callsIn(line).touching(line.number())) {
      if (!call.isHidden() && !call.isVoid() && call.nondetType().isEmpty()) {
        Position close = call.anchor();
        SourceLine place = new SourceLine(call.file(), close.line(), Optional.of(close));
        onLine.add(
            returns.computeIfAbsent(call, key -> add(Probe.Kind.RETURN, place, Optional.of(key))));
      }
    }
    return onLine;
  }

  private Check add(Probe.Kind kind, SourceLine line, Optional<Construct> call) {
    probes.add(new Probe(kind, line, call, List.of(), List.of(), Probe.Role.CONSTRAINTS, Map.of()));
    return new Check(probes.size() - 1, Check.ALWAYS);
  }

  /** The line alone means that call, and tells a validator the value without a search. */
  private boolean isLeftmost(Construct call, SourceLine line) throws InputException {
    return callsIn(line).on(line.number()).indexOf(call) == 0;
  }

  private Constructs<Construct.Call> callsIn(SourceLine line) throws InputException {
    return monitor.resolver().index().outline(line.file()).calls();
  }

  private Counterexample.Event resultOf(Construct call, Value value) {
    Position close = call.anchor();
    return new Counterexample.ReturnedWith(
        new Constraint.Result(value).text(metadata.language()),
        CallSite.inFile(call.file().name(), close.line(), close.column()),
        0);
  }
}
