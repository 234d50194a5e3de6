package io.github.witnesskit.yaml.task;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {
  @ParameterizedTest
  @CsvSource({
    "*a*b, aabab, true",
    "*a*b, aaba, false",
    "[a-c]?, b7, true",
    "[a-c], d, false",
    "[]-], -, true",
    "a[, a[, true",
    "[a-], -, true",
    "[!]], a, true",
    "[!, [!, true",
    "**, a, true"
  })
  void aPartMatchesAsInAShell(String pattern, String name, boolean matches) {
    assertThat(Glob.matches(pattern, name)).isEqualTo(matches);
  }
}
