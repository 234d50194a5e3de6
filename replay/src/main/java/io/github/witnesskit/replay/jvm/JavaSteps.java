package io.github.witnesskit.replay.jvm;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.child.Script;
import io.github.witnesskit.replay.child.Script.Site;
import io.github.witnesskit.replay.run.Numbering;
import io.github.witnesskit.replay.run.Plan;
import io.github.witnesskit.replay.run.Settled;
import io.github.witnesskit.replay.run.Spot;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.JavaIndex;
import io.github.witnesskit.source.Position;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Turns waypoints and plain values into the steps of a {@link Script}. */
final class JavaSteps {
  private final JavaIndex index;
  private final Numbering numbering;
  private final Map<String, Set<Value.Type>> typesByLine = new HashMap<>();

  JavaSteps(JavaIndex index, Numbering numbering) {
    this.index = index;
    this.numbering = numbering;
  }

  /** A step that the next call takes, wherever it is. */
  static Script.Step anywhere(Value value) {
    return step(Site.ANY, JavaStubs.types(), type -> loosely(value, type));
  }

  /** A plain value in a call's type: 1 can be true, 0.1 a float, and "a" a char. */
  static Optional<Value> loosely(Value value, Value.Type type) {
    String text = value.text().orElse("");
    if (value.type() == Value.Type.STRING && type == Value.Type.CHAR && text.length() == 1) {
      return Optional.of(Value.of(text.charAt(0)));
    }
    return JavaIndex.fitUntyped(value, type);
  }

  /** The step of a waypoint, unless no run can take it. */
  Script.Step of(Plan.Step step) throws Settled, InputException {
    Spot at = step.at();
    Value value = step.value();
    Set<Value.Type> types = typesAt(at);
    Site pattern = numbering.patternOf(step);
    boolean loose = !step.typed() && value.type() != Value.Type.STRING;
    Script.Step typed =
        step(pattern, types, type -> loose ? JavaIndex.fitUntyped(value, type) : value.as(type));
    if (typed.types().isEmpty()) {
      throw Plan.wrongType(step, types);
    }
    return typed;
  }

  /** What the calls at a spot return. A line that shows none may call through a reference. */
  private Set<Value.Type> typesAt(Spot at) throws Settled, InputException {
    Position close = Plan.closeAt(at).orElse(null);
    if (close == null) {
      return typesByLine.computeIfAbsent(
          numbering.of(at.file()) + ":" + at.line(), key -> typesOnLine(at));
    }
    Optional<Value.Type> type =
        index
            .outline(at.file())
            .calls()
            .at(close.line(), close.column())
            .flatMap(JavaSteps::typeOf);
    if (type.isEmpty()) {
      throw Plan.otherCall(at);
    }
    return Set.of(type.get());
  }

  private Set<Value.Type> typesOnLine(Spot at) {
    Set<Value.Type> types = EnumSet.noneOf(Value.Type.class);
    JavaProgram.parsed(index, at.file()).stream()
        .flatMap(outline -> outline.calls().touching(at.line()).stream())
        .forEach(call -> typeOf(call).ifPresent(types::add));
    return types.isEmpty() ? JavaStubs.types() : types;
  }

  private static Script.Step step(
      Site pattern, Collection<Value.Type> types, Function<Value.Type, Optional<Value>> fit) {
    StringBuilder letters = new StringBuilder();
    List<Long> bits = new ArrayList<>(types.size());
    String text = null;
    for (Value.Type type : types) {
      Value typed = fit.apply(type).orElse(null);
      if (typed != null) {
        letters.append(type.descriptor().charAt(0));
        bits.add(typed.bits());
        text = type == Value.Type.STRING ? typed.text().orElse(null) : text;
      }
    }
    return new Script.Step(pattern, letters.toString(), bits, text);
  }

  /** What a call returns, if it is a nondet call whose result a value can state. */
  static Optional<Value.Type> typeOf(Construct.Call call) {
    return call.nondetType().flatMap(type -> call.callee()).flatMap(Value.Type::named);
  }

  /** The type that a call in the log returns. */
  static Value.Type typeOf(Trace.Call call) {
    return Value.Type.named(call.type()).orElse(Value.Type.STRING);
  }
}
