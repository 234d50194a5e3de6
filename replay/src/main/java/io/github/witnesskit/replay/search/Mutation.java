package io.github.witnesskit.replay.search;

import io.github.witnesskit.Value;
import io.github.witnesskit.replay.run.Input;
import io.github.witnesskit.replay.run.Tape;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * Changes a run's values at random. This is for long rows of small choices, such as the events of a
 * state machine, where no comparison says which choice leads on.
 */
final class Mutation {
  private static final int LATEST_CALLS = 3;
  private static final int LONGEST_ROW = 8;

  private final Random random;
  private final Guesses guesses;
  private final Attempt parent;
  private final List<Input> inputs;
  private Input rest;

  private Mutation(Random random, Guesses guesses, Attempt parent) {
    this.random = random;
    this.guesses = guesses;
    this.parent = parent;
    inputs = new ArrayList<>(parent.inputs);
    // The value for all later calls has most likely kept an endless run going.
    rest = parent.isEndless ? Input.ZERO : parent.rest;
  }

  /** Takes a run to change, and another from which it may take values. */
  static Tape of(Attempt parent, Attempt donor, Guesses guesses, Random random) {
    Mutation mutation = new Mutation(random, guesses, parent);
    int changes = 1 << Math.max(random.nextInt(4) - 1, 0);
    for (int i = 0; i < changes && !mutation.inputs.isEmpty(); i++) {
      mutation.change(donor);
    }
    if (random.nextBoolean()) {
      mutation.append(1 << random.nextInt(8));
    }
    return new Tape(mutation.inputs, mutation.rest);
  }

  private void change(Attempt donor) {
    int call = chosenCall();
    int end = Math.min(call + 1 + random.nextInt(LONGEST_ROW), inputs.size());
    switch (random.nextInt(16)) {
      case 0 -> {
        dropFrom(call);
        rest = Input.of(guesses.any(typeOf(call)));
      }
      case 1, 2, 3 -> {
        dropFrom(call);
        append(Math.min(parent.size() - call, 256) + random.nextInt(LONGEST_ROW));
      }
      case 4 -> inputs.subList(call, end).clear();
      case 5 -> inputs.addAll(call, List.copyOf(inputs.subList(call, end)));
      case 6 -> {
        dropFrom(call);
        int from =
            call < donor.size() && random.nextBoolean() ? call : random.nextInt(donor.size());
        inputs.addAll(donor.inputs.subList(from, donor.size()));
      }
      case 7 -> inputs.set(call, Input.of(copyFor(call)));
      case 8, 9, 10 -> inputs.set(call, Input.of(varied(valueAt(call))));
      default -> inputs.set(call, Input.of(guesses.any(typeOf(call))));
    }
  }

  /** The latest calls have most often ended the run, unless it never ends. */
  private int chosenCall() {
    int size = inputs.size();
    if (parent.size() == Attempt.MOST_CALLS) {
      return random.nextInt(Math.min(size, 2 << random.nextInt(10)));
    }
    return size - 1 - random.nextInt(random.nextInt(3) == 0 ? Math.min(size, LATEST_CALLS) : size);
  }

  private void dropFrom(int call) {
    inputs.subList(call, inputs.size()).clear();
  }

  /** Adds values that are all of one style, as the calls of one loop tend to want. */
  private void append(int count) {
    int style = random.nextInt(6);
    for (int i = 0; i < count && inputs.size() < Attempt.MOST_CALLS; i++) {
      int call = inputs.size();
      Value.Type type = typeOf(call);
      Value value =
          switch (style) {
            case 0 -> Numbers.whole(type, random.nextInt(2));
            case 1 -> guesses.small(type);
            case 2, 3 -> copyFor(call);
            // Values that all differ show which of them a comparison has as its operand.
            case 4 -> Numbers.whole(type, call + 1L);
            default -> guesses.any(type);
          };
      inputs.add(Input.of(value));
    }
  }

  /** A value that another call has got, and the program has so accepted. */
  private Value copyFor(int call) {
    Value other = parent.values.get(random.nextInt(parent.size()));
    boolean fits = other.type() == typeOf(call) && other.type() != Value.Type.BOOLEAN;
    return fits ? other : guesses.small(typeOf(call));
  }

  private Value varied(Value value) {
    return switch (value.type()) {
      case BOOLEAN -> Numbers.plus(value, 1);
      case STRING -> Value.of(varied(value.text().orElse("")));
      case FLOAT, DOUBLE ->
          Numbers.real(
              value.type(),
              value.doubleValue() * (1 + random.nextGaussian() / (1 << random.nextInt(8))));
      default -> {
        int step = 1 + random.nextInt(1 << random.nextInt(6));
        yield Numbers.plus(value, random.nextBoolean() ? step : -step);
      }
    };
  }

  private String varied(String text) {
    int at = random.nextInt(text.length() + 1);
    String before = text.substring(0, at);
    String after = text.substring(Math.min(at + 1, text.length()));
    return switch (random.nextInt(7)) {
      case 0 -> before + after;
      case 1 -> before + guesses.character() + after;
      case 2 -> before + guesses.character() + text.substring(at);
      case 3 -> Knob.resized(text, text.length() + 1L + random.nextInt(16));
      case 4 -> text.toUpperCase(Locale.ROOT);
      case 5 -> Knob.resized("", 1L + random.nextInt(8)) + text;
      default -> text + guesses.any(Value.Type.STRING).text().orElse("");
    };
  }

  private Value valueAt(int call) {
    return parent.values.get(call % parent.size());
  }

  /** A call that the run did not get to is likely to be like those before it. */
  private Value.Type typeOf(int call) {
    return valueAt(call).type();
  }
}
