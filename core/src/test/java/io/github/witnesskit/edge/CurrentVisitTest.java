package io.github.witnesskit.edge;

import static com.google.common.truth.Truth.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CurrentVisitTest {
  private static final Subject X = Subject.inputIn("x");

  @Test
  void aResultAndItsVariablesAreOneCall() {
    assertThat(visits(Subject.RESULT, Subject.inputIn("return_tmp0"), X)).isEqualTo(1);
  }

  @Test
  void aSubjectThatComesAgainMeansTheNextVisit() {
    assertThat(visits(Subject.RESULT, X, Subject.RESULT, X)).isEqualTo(2);
    assertThat(visits(X, X, X)).isEqualTo(3);
  }

  @Test
  void aResultAfterItsVariableIsTheNextCall() {
    assertThat(visits(X, Subject.RESULT)).isEqualTo(2);
    assertThat(visits(X, Subject.RESULT, X)).isEqualTo(2);
  }

  @Test
  void oneVisitHasAnyNumberOfParts() {
    assertThat(visits(Subject.ANY_PART, Subject.ANY_PART, Subject.ANY_PART)).isEqualTo(1);
  }

  @Test
  void noEdgeContinuesAVisitThatHasEnded() {
    CurrentVisit visit = new CurrentVisit();
    visit.addToSameVisit(Subject.RESULT);
    visit.end();
    assertThat(visit.addToSameVisit(X)).isFalse();
  }

  private static long visits(Subject... edges) {
    CurrentVisit visit = new CurrentVisit();
    return Stream.of(edges).filter(edge -> !visit.addToSameVisit(edge)).count();
  }
}
