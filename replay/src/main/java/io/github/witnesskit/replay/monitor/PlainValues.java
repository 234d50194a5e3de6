package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.edge.AssumedResults;
import io.github.witnesskit.edge.AssumedResults.Echo;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.resolve.java.JavaTaskIndex;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Values for the nondet calls in the order of the calls, whatever their places. */
public final class PlainValues {
  private PlainValues() {}

  /** The values that a witness states. Assumptions on other variables are ignored. */
  public static List<Value> of(Witness witness, Resolver resolver) throws InputException {
    List<Value> values = new ArrayList<>();
    Waypoint.FunctionReturn stated = null;
    for (Waypoint waypoint : witness.waypoints()) {
      if (waypoint.action() != Action.FOLLOW) {
        continue;
      }
      if (waypoint instanceof Waypoint.FunctionReturn call && isInput(call, resolver)) {
        if (!(call.constraint() instanceof Constraint.Result result)) {
          throw new InputException(
              Code.BAD_VALUE,
              call.location().place(),
              Printable.excerpt(call.constraint().text(witness.metadata().language()))
                  + " names no single value to run the program on");
        }
        values.add(result.value());
        stated = (Waypoint.FunctionReturn) resolver.described(call);
      } else if (waypoint instanceof Waypoint.Assumption assumption
          && assumption.constraint() instanceof Constraint.Variable variable) {
        Waypoint.FunctionReturn result = new AssumedResults(resolver).of(assumption).orElse(null);
        boolean isNewValue;
        if (result == null) {
          isNewValue = getsInput(variable.name(), assumption, resolver);
        } else {
          // At "x = nondet();", a result of 1 and then "x == 1" speak of one call.
          isNewValue = Echo.of(stated, result) != Echo.REPEATS;
        }
        if (isNewValue) {
          values.add(variable.value());
        }
        stated = null;
      }
    }
    return values;
  }

  /** The values of a counterexample. One without a type is its text. */
  public static List<Value> of(Counterexample counterexample) {
    List<Value> values = new ArrayList<>();
    for (Counterexample.Event event : counterexample.events()) {
      if (event instanceof Counterexample.Returned returned) {
        values.add(returned.value());
      } else if (event instanceof Counterexample.ReturnedText text) {
        values.add(Value.of(text.text()));
      }
    }
    return values;
  }

  /** A copy of some values for a program in a language. In C, true and false are 1 and 0. */
  public static List<Value> in(Language language, List<Value> values) {
    if (language != Language.C) {
      return List.copyOf(values);
    }
    return values.stream().map(PlainValues::inC).toList();
  }

  private static Value inC(Value value) {
    if (value.type() == Value.Type.BOOLEAN) {
      return Value.of((int) value.bits());
    }
    return value;
  }

  /**
   * Whether a call that was offered a value has returned that value.
   *
   * @param typed if false, 1 can be true, 0.1 a float, and "a" a char
   */
  public static boolean gives(Value offered, boolean typed, Value returned) {
    Optional<Value> meant = offered.as(returned.type());
    if (meant.isEmpty() && !typed) {
      meant = reread(offered, returned.type());
    }
    return meant.filter(value -> value.text().equals(returned.text())).isPresent();
  }

  /** What the text of a value means in another type. */
  private static Optional<Value> reread(Value offered, Value.Type type) {
    if (type == Value.Type.STRING) {
      return Optional.empty();
    }
    String text = offered.text().orElse("");
    boolean isOneCharacter = offered.type() == Value.Type.STRING && text.length() == 1;
    if (type == Value.Type.CHAR && isOneCharacter) {
      return Optional.of(Value.of(text.charAt(0)));
    }
    return Value.parse(type, text);
  }

  private static boolean isInput(Waypoint.FunctionReturn call, Resolver resolver)
      throws InputException {
    List<? extends Construct> meant = resolver.constructsOf(call);
    boolean callIsUnknown = meant.isEmpty() || call.location().column().isEmpty();
    return callIsUnknown || ((Construct.Call) meant.get(0)).nondetType().isPresent();
  }

  /**
   * Whether a line gives a variable an input through a method, as {@code x = read();} does if read
   * returns a nondet value. JBMC states no other value for that call.
   */
  private static boolean getsInput(
      String variable, Waypoint.Assumption assumption, Resolver resolver) throws InputException {
    SourceFile file = resolver.fileOf(assumption.location()).orElse(null);
    return file != null
        && assumption.after()
        && resolver.index() instanceof JavaTaskIndex java
        && java.outline(file).calls().startingOn(assumption.location().line()).stream()
            .anyMatch(
                call ->
                    call.assignment().filter(own -> own.variable().equals(variable)).isPresent()
                        && java.facts().returnsInput(call));
  }
}
