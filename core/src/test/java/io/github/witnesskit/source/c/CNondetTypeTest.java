package io.github.witnesskit.source.c;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.source.CNondetType;
import org.junit.jupiter.api.Test;

class CNondetTypeTest {
  @Test
  void aTypeHoldsOnlyItsRange() {
    assertThat(CNondetType.CHAR.fit(Value.of(-128L), DataModel.LP64)).hasValue(Value.of(-128));
    assertThat(CNondetType.CHAR.fit(Value.of(128), DataModel.LP64)).isEmpty();
    assertThat(CNondetType.UNSIGNED_SHORT.fit(Value.of(-1), DataModel.LP64)).isEmpty();
    assertThat(CNondetType.BOOL.fit(Value.of(true), DataModel.LP64)).hasValue(Value.of(1));
    assertThat(CNondetType.BOOL.fit(Value.of(2), DataModel.LP64)).isEmpty();
    assertThat(CNondetType.LONG.fit(Value.of(1L << 31), DataModel.LP64)).isPresent();
    assertThat(CNondetType.LONG.fit(Value.of(1L << 31), DataModel.ILP32)).isEmpty();
  }
}
