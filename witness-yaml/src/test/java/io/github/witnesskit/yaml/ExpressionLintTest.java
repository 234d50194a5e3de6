package io.github.witnesskit.yaml;

import static com.google.common.truth.Truth.assertThat;
import static java.util.Objects.requireNonNullElse;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.Language;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which names a C expression may use, and which constants a result may be compared with. */
class ExpressionLintTest {
  @TempDir Path directory;

  /** In the start of a program, a {@code ~} ends a line. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int g;                                  | __cil_tmp5 == 0          | error
          int f(int __n) { return 0; }            | __n == 0                 | error
          int g;                                  | i < __INT_MAX__ && true  |
          int g;                                  | k == 1                   | error
          int g;                                  | sizeof(f()) == 4         | error
          int é;                                  | é == \\u00e9             |
          int \\u00e9;                            | é > 0                    |
          int g;~#define NEXT g++                 | sizeof(NEXT) == 4        |
          int g;~#include <assert.h>              | k == 1                   | warning
          int g;~#include <assert.h>              | later > 0                | warning
          int g;~#include <assert.h>              | __cil_tmp5 > 0           | warning
          int g;~#include <limits.h>              | i < INT_MAX + EBUSY      |
          int g;~#include <time.h>                | time != 0                |
          int *g = &other;~#include <a.h>         | other == 1               |
          int g;~#include <time.h>                | ((struct tm *) 0)->tm_sec |
          struct s { int m; } g;                  | g.m == (struct s){1}.m   |
          struct s { int m; } g;                  | g.tm_sec == 1            | warning
          struct s { int m; } g;                  | sizeof(struct anon_1)    | warning
          int g;~#define V(n) var_##n             | var_1 + var_g            |
          int g;~#define V(n) var_##n             | tmp_1 == 0               | warning
          int g;~#define N(x) x~int N(v);         | v == 0                   |
          int g;~#include <a.h>~#define A~#define N(f) f~A T N(f)(void); | (T) i == 0 |
          int g;~#include <a.h>~#define A~#define N v~A T N;             | (T) i == v |
          """)
  void aName(String start, String invariant, @Nullable String severity) throws InputException {
    String source =
        start.replace('~', '\n')
            + "\nint main(void) { int i; { int k, time; }\nreturn 0; }\nint later;\n";
    int line = start.split("~", -1).length + 2;
    LintedTask task = new LintedTask(directory, Language.C).of(source);

    String expected =
        switch (requireNonNullElse(severity, "")) {
          case "error" -> "unknown-name, value";
          case "warning" -> "warning unknown-name, value";
          default -> "";
        };
    assertThat(task.summary(task.claim("location_invariant " + line + ":1 " + invariant)))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          C    | 7:33 | 2147483648.0f  | true
          C    | 7:33 | 16777216.0f    | true
          C    | 7:33 | -0.0           | true
          C    | 8:39 | 4294967296.0f  | true
          C    | 7:33 | 2147483648.0   | false
          C    | 7:33 | 2147483904.0f  | false
          C    | 7:33 | 0.5f           | false
          C    | 8:39 | -1.0f          | false
          JAVA | 5:32 | 2147483648.0f  | true
          JAVA | 5:32 | -2147483904.0f | false
          """)
  void aRoundedResult(Language language, String place, String constant, boolean canEqual)
      throws InputException {
    LintedTask task = new LintedTask(directory, language);
    String target = language == Language.C ? "14:15" : "11:5";
    String witness =
        task.violation("return " + place + " \\result == " + constant + "; target " + target);

    assertThat(task.summary(witness)).isEqualTo(canEqual ? "" : "wrong-type, value");
  }
}
