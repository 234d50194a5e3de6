package io.github.witnesskit.smackd;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Picks the results of the program's nondet calls out of steps, parsing each shape only once. */
final class InputItems {
  /** A result, and which of its step's values it is. */
  private record Slot(String function, int value) {}

  private final StepTable steps;
  private final Map<String, List<Slot>> byShape = new HashMap<>();

  InputItems(StepTable steps) {
    this.steps = steps;
  }

  List<Item.Input> of(int step) {
    if (!steps.mentions(step, Descriptions.RESULT)) {
      return List.of();
    }
    List<Slot> slots = byShape.computeIfAbsent(steps.shape(step), InputItems::slots);
    String[] values =
        steps.values(step, slots.isEmpty() ? 0 : slots.get(slots.size() - 1).value + 1);
    List<Item.Input> inputs = new ArrayList<>(slots.size());
    for (Slot slot : slots) {
      inputs.add(new Item.Input(slot.function, values[slot.value].strip()));
    }
    return inputs;
  }

  /** Parses the shape with each value's index in its place. */
  private static List<Slot> slots(String shape) {
    String[] parts = shape.split("=", -1);
    StringBuilder description = new StringBuilder(parts[0]);
    for (int i = 1; i < parts.length; i++) {
      description.append('=').append(i - 1).append(parts[i]);
    }
    List<Slot> slots = new ArrayList<>();
    for (Item item : Descriptions.parse(description.toString())) {
      if (item instanceof Item.Input input && !input.isInternal()) {
        slots.add(new Slot(input.function(), Integer.parseInt(input.value())));
      }
    }
    return slots;
  }
}
