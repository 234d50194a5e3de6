package io.github.witnesskit.task;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.literal.ValueType;
import org.junit.jupiter.api.Test;

class TypedValuesTest {
  @Test
  void theTypesOfTheApiAreThoseOfTheIndex() {
    assertThat(ValueType.values()).hasLength(Value.Type.values().length);
    for (Value.Type type : Value.Type.values()) {
      assertThat(TypedValues.typeOf(TypedValues.indexTypeOf(type))).isEqualTo(type);
    }
  }

  @Test
  void aTypeHoldsOnlyItsRange() {
    assertThat(TypedValues.fit(CNondetType.CHAR, Value.of(-128L), DataModel.LP64))
        .hasValue(Value.of(-128));
    assertThat(TypedValues.fit(CNondetType.CHAR, Value.of(128), DataModel.LP64)).isEmpty();
    assertThat(TypedValues.fit(CNondetType.UNSIGNED_SHORT, Value.of(-1), DataModel.LP64)).isEmpty();
    assertThat(TypedValues.fit(CNondetType.BOOL, Value.of(true), DataModel.LP64))
        .hasValue(Value.of(1));
    assertThat(TypedValues.fit(CNondetType.BOOL, Value.of(2), DataModel.LP64)).isEmpty();
    assertThat(TypedValues.fit(CNondetType.LONG, Value.of(1L << 31), DataModel.LP64)).isPresent();
    assertThat(TypedValues.fit(CNondetType.LONG, Value.of(1L << 31), DataModel.ILP32)).isEmpty();
  }
}
