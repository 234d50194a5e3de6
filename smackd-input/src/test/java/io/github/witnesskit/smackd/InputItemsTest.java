package io.github.witnesskit.smackd;

import static com.google.common.truth.Truth.assertWithMessage;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class InputItemsTest {
  private static final List<String> PIECES =
      List.of(
          ", smack:ext:__VERIFIER_nondet_int =",
          ", smack:ext:__VERIFIER_nondet_char",
          "smack:ext:__SMACK_nondet_int = 1",
          "ASSERTION FAILS",
          "CALL f",
          ",",
          "=",
          " ",
          "-5",
          "x");

  @Test
  void agreesWithParsingTheWholeDescription() {
    Random random = new Random(7);
    StepTable steps = new StepTable();
    InputItems inputs = new InputItems(steps);
    for (int step = 0; step < 5000; step++) {
      StringBuilder text = new StringBuilder();
      random.ints(random.nextInt(9), 0, PIECES.size()).mapToObj(PIECES::get).forEach(text::append);
      steps.append(1, "a.c", 1, 1, text.toString());
      assertWithMessage(text.toString())
          .that(inputs.of(step))
          .isEqualTo(
              Descriptions.parse(text.toString()).stream()
                  .filter(item -> item instanceof Item.Input && !item.isInternal())
                  .toList());
    }
  }
}
