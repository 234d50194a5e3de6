package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.CTask.at;
import static io.github.witnesskit.CTask.on;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** {@code build()} has no report, so it throws. */
class BuildingTest {
  @TempDir Path directory;
  private CTask task;

  @BeforeEach
  void writeTheProgram() {
    task = new CTask(directory, "int main(void) {\nint x = N;\nreach_error();\n}");
  }

  @Test
  void aLostValueThrows() {
    Witnesses witnesses =
        task.witnesses().returned(Value.of(1), on(99)).violation(Violation.at(at(4, 1)));

    assertThat(thrownBy(witnesses::build)).isEqualTo(Code.LOST_VALUE);
    assertThat(task.codes()).containsExactly(Code.LOST_VALUE);
  }

  @Test
  void aMissingTargetThrowsUnlessTheInputCannotStateOne() throws InputException {
    assertThat(thrownBy(task.witnesses()::build)).isEqualTo(Code.NO_TARGET);
    assertThat(task.witnesses().violation(Violation.unstated()).build().target()).isEmpty();
  }

  @Test
  void anErrorOfReadingThrows() {
    Diagnostic error =
        new Diagnostic(Diagnostic.Severity.ERROR, Code.LOST_VALUE, Diagnostic.Place.NONE, "cut");
    Counterexample run =
        new Counterexample(List.of(), Violation.at(at(4, 1)), Optional.empty(), List.of(error));

    assertThat(thrownBy(task.witnesses().from(run)::build)).isEqualTo(Code.LOST_VALUE);
  }

  @Test
  void aClaimThatIsLeftOutThrows() {
    assertThat(thrownBy(task.invariants().location("y > 0", on(4))::build))
        .isEqualTo(Code.UNKNOWN_NAME);
  }

  private static Code thrownBy(Executable build) {
    return assertThrows(InputException.class, build).diagnostic().kind();
  }
}
