package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BoogieCommandTest {
  @TempDir Path directory;

  private Run boogie(String source) throws IOException {
    Path file = Files.writeString(directory.resolve("a.c"), source);
    Run run = Run.of("boogie", file);
    String name = file.toString().replace('\\', '/');
    return new Run(run.status(), run.out().replace(name, "a.c"), run.err().replace(name, "a.c"));
  }

  @Test
  void printsEachCallOnOneLine() throws Exception {
    Run run = boogie("__SMACK_code(\"x := @;\\n\", a); __SMACK_top_decl(\"\\33\");");
    assertThat(run.out().lines())
        .containsExactly("a.c:1:1: code: x := a;\\n", "a.c:1:31: top_decl: \\u001b")
        .inOrder();
    assertThat(run.err()).isEmpty();
    assertThat(run.status()).isEqualTo(0);
  }

  @Test
  void onlyAnErrorFailsTheRun() throws Exception {
    Run wrong = boogie("__SMACK_code(\"@\");");
    assertThat(wrong.err()).startsWith("a.c:1:1: error: __SMACK_code: ");
    assertThat(wrong.status()).isEqualTo(1);
    Run unchecked = boogie("__SMACK_code(FORMAT);");
    assertThat(unchecked.err()).contains("warning: __SMACK_code is not checked");
    assertThat(unchecked.status()).isEqualTo(0);
  }

  @Test
  void aMissingFileFailsTheRun() throws Exception {
    Path present = Files.writeString(directory.resolve("a.c"), "__SMACK_mod(\"g\");");
    Run run = Run.of("boogie", directory.resolve("gone.c"), present);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).contains("mod: g");
    assertThat(Run.of("boogie").status()).isEqualTo(2);
  }
}
