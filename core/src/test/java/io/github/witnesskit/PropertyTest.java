package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Property.Kind;
import io.github.witnesskit.testing.Arbitrary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PropertyTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          G ! call(reach_error())                    | UNREACH_CALL
          G ! overflow                               | NO_OVERFLOW
          G valid-free                               | VALID_FREE
          G valid-deref                              | VALID_DEREF
          G valid-memtrack                           | VALID_MEMTRACK
          G valid-memcleanup                         | VALID_MEMCLEANUP
          F end                                      | TERMINATION
          G ! data-race                              | NO_DATA_RACE
          G assert                                   | VALID_ASSERT
          G ! uncaught(java.lang.RuntimeException)   | NO_RUNTIME_EXCEPTION
          """)
  void knowsEachFormulaAloneAndInItsCheck(String formula, Kind kind) {
    Property whole = Property.of("CHECK( init(start()), LTL(" + formula + ") )");

    assertThat(whole.kinds()).containsExactly(kind);
    assertThat(whole.entryPoint()).hasValue("start");
    assertThat(Property.of(formula).kinds()).containsExactly(kind);
    assertThat(Property.of(formula).entryPoint()).isEmpty();
    assertThat(whole.includes(Property.of(formula))).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"G", "assert", "CHECK", "G assert and more", "G ! label(ERROR)"})
  void keepsAnUnknownFormulaAsText(String text) {
    Property property = Property.of(text);

    assertThat(property.kinds()).isEmpty();
    assertThat(property.unknownFormulas()).containsExactly(text);
    assertThat(Property.VALID_ASSERT.includes(property)).isFalse();
  }

  @Test
  void unreachCallTakesAnyFunction() {
    Property old = Property.of("CHECK(init(main()),LTL(G !call(__VERIFIER_error())))");

    assertThat(old.errorFunctions()).containsExactly("__VERIFIER_error");
    assertThat(old).isEqualTo(Property.unreachCall("__VERIFIER_error"));
    assertThat(Property.UNREACH_CALL.includes(old)).isFalse();
    assertThrows(IllegalArgumentException.class, () -> Property.unreachCall("f()) || (g"));
  }

  @Test
  void memorySafetyIsItsPartsInAnyOrderAndOnOneLine() {
    Property folded =
        Property.of(
            Property.VALID_MEMTRACK + " " + Property.VALID_DEREF + " " + Property.VALID_FREE);

    assertThat(folded).isEqualTo(Property.VALID_MEMSAFETY);
    assertThat(Property.VALID_MEMSAFETY.includes(Property.VALID_DEREF)).isTrue();
    assertThat(Property.VALID_DEREF.includes(Property.VALID_MEMSAFETY)).isFalse();
    assertThat(Property.VALID_MEMSAFETY.includes(Property.of(""))).isFalse();
  }

  @Test
  void anotherEntryPointIsAnotherProperty() {
    Property other = Property.of("CHECK( init(Other.main()), LTL(G assert) )");

    assertThat(Property.VALID_ASSERT.includes(other)).isFalse();
  }

  @Test
  void damagedTextIsNeverMoreThanItWas() {
    Arbitrary arbitrary = new Arbitrary(3);
    String whole = Property.VALID_MEMSAFETY.specification();
    for (int i = 0; i < 2000; i++) {
      int at = arbitrary.below(whole.length());
      Property damaged =
          Property.of(whole.substring(0, at) + arbitrary.text() + whole.substring(at));

      assertThat(Property.VALID_MEMSAFETY.kinds()).containsAtLeastElementsIn(damaged.kinds());
      assertThat(Property.of(damaged.specification())).isEqualTo(damaged);
    }
  }
}
