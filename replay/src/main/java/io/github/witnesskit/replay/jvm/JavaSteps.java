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
import io.github.witnesskit.source.JavaCall;
import io.github.witnesskit.source.JavaFile;
import io.github.witnesskit.source.JavaSources;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.Untyped;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Turns waypoints and plain values into the steps of a {@link Script}. */
final class JavaSteps {
  private final JavaSources sources;
  private final Numbering numbering;

  JavaSteps(JavaSources sources, Numbering numbering) {
    this.sources = sources;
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
    return Untyped.as(value, type);
  }

  /** The step of a waypoint, unless no run can take it. */
  Script.Step of(Plan.Step step) throws Settled, InputException {
    Spot at = step.at();
    Value value = step.value();
    Set<Value.Type> types = typesAt(at);
    Site pattern = numbering.patternOf(step);
    boolean loose = !step.typed() && value.type() != Value.Type.STRING;
    Script.Step typed =
        step(pattern, types, type -> loose ? Untyped.as(value, type) : value.as(type));
    if (typed.types().isEmpty()) {
      throw Plan.wrongType(step, types);
    }
    return typed;
  }

  /** What the calls at a spot return. A line that shows none may call through a reference. */
  private Set<Value.Type> typesAt(Spot at) throws Settled, InputException {
    SourceText text = at.file().text();
    Position close = Plan.closeAt(at).orElse(null);
    JavaFile file = sources.file(at.file());
    if (close == null) {
      return file.parsed()
          .map(outline -> outline.touching(at.line(), text).types())
          .filter(types -> !types.isEmpty())
          .orElse(JavaStubs.types());
    }
    JavaCall call = file.outline().callAt(close.offset()).orElse(null);
    if (call == null || call.close().offset() != close.offset() || call.type().isEmpty()) {
      throw Plan.otherCall(at);
    }
    return Set.of(call.type().get());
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

  /** The type that a call in the log returns. */
  static Value.Type typeOf(Trace.Call call) {
    return Value.Type.named(call.type()).orElse(Value.Type.STRING);
  }
}
