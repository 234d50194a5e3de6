package io.github.witnesskit.viewer.steps;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.testing.Arbitrary;
import io.github.witnesskit.text.Printable;
import org.junit.jupiter.api.Test;

class ShownTextTest {
  @Test
  void onlyVisibleCharactersLoseTheirEscape() {
    assertThat(ShownText.of(Value.of("€😀$\u00a0\u202e\ud800ä\\u20ac\n"), Language.JAVA))
        .isEqualTo("\"€😀$\\u00a0\\u202e\\ud800ä\\\\u20ac\\n\"");
  }

  @Test
  void aShownStringIsStillTheLiteralOfItsValue() {
    Arbitrary any = new Arbitrary(18);
    for (int i = 0; i < 500; i++) {
      Value value = Value.of(any.text());
      String shown = ShownText.of(value, Language.JAVA);

      assertThat(Printable.escape(shown)).isEqualTo(shown);
      assertThat(Constraint.parse("\\result.equals(" + shown + ")", Language.JAVA))
          .isEqualTo(new Constraint.Result(value));
    }
  }
}
