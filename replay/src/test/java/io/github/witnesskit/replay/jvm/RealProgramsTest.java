package io.github.witnesskit.replay.jvm;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.InputException;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Ending;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RealProgramsTest {
  @TempDir Path directory;

  @Test
  void aLongChainOfCallsTakesItsProbes() throws IOException {
    assertTakesAllProbes("new StringBuilder()" + ".append(1)".repeat(120) + ";");
  }

  @Test
  void deeplyNestedBlocksTakeTheirProbes() throws IOException {
    assertTakesAllProbes("int x = 0;" + "if (x == 0) {".repeat(195) + "x++;" + "}".repeat(195));
  }

  @Test
  void anErrorIsThatOfTheUsersOwnSource() {
    assertThat(refusalOf("int x = 1; int y = 2;\nassert x;"))
        .containsMatch("Main.java:4.*int cannot be converted to boolean");
    assertThat(refusalOf("int x = ;")).contains("illegal start of expression");
  }

  @Test
  void newerSyntaxAsksForANewerJdk() throws IOException {
    String body =
        "record P(int x) {} Object o = new P(1); if (o instanceof P(int x)) { assert x == 1; }";
    if (Runtime.version().feature() >= 21) {
      assertThat(Specimen.main(directory, body).run().ending()).isEqualTo(Ending.FINISHED);
    } else {
      assertThat(refusalOf(body)).containsMatch("Main.java:3.*newer JDK");
    }
  }

  private void assertTakesAllProbes(String body) throws IOException {
    Specimen specimen = Specimen.main(directory, body);
    List<Probe> probes = specimen.allProbes();
    Executable executable = specimen.build(probes);
    assertThat(executable.unobservable()).isEmpty();
    Trace trace =
        executable.run(Specimen.claiming(probes, executable), Specimen.tape(), Budget.DEFAULT);
    assertThat(trace.ending()).isEqualTo(Ending.FINISHED);
  }

  private String refusalOf(String body) {
    InputException refusal =
        assertThrows(InputException.class, () -> Specimen.main(directory, body).run());
    return refusal.diagnostic().place() + ": " + refusal.diagnostic().message();
  }
}
