package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class UsageTest {
  @ParameterizedTest
  @EnumSource(Commands.class)
  void eachHelpHasAnExample(Commands command) {
    Run run = Run.of(command.word(), "--help");
    assertThat(run.status()).isEqualTo(0);
    assertThat(run.out()).contains("Example:\n  witnesskit " + command.word());
    assertThat(Run.of("--help").out()).contains(command.summary());
    assertThat(Run.of("completion").out()).contains(command.word());
  }

  @ParameterizedTest
  @CsvSource({
    "event --events x, did you mean events?",
    "lints, did you mean lint?",
    "Validate, did you mean validate?",
    "Main.java, neither a command nor",
    "events --event x, similar: --events",
    "events --input a, --events is missing",
    "events --events x, --input or --task is missing",
    "events --events x --input a --task b, not both",
    "events --events x --input a --format xml, expected one of",
    "legacy, BASE64 is missing",
    "lint, WITNESS is missing",
    "convert w, --to is missing",
    "-v, a command is missing"
  })
  void wrongUsageExitsWithTwo(String line, String message) {
    Run run = Run.of((Object[]) line.split(" "));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message);
  }

  @Test
  void onlyVerboseShowsAStackTrace() {
    assertThat(Run.of("convert", "gone.yml", "--to", "yaml").err()).doesNotContain("\tat ");
    assertThat(Run.of("convert", "gone.yml", "--to", "yaml", "-v").err()).contains("\tat ");
  }
}
