package io.github.witnesskit.source;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.source.c.CPrograms;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConstructsTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"if (x == 1) x++; else\n", "x == 1 ? 2 :\n"})
  void anArmOfAChainIsFoundWithoutThoseBeforeIt(String arm) throws Exception {
    Constructs<Construct.Branch> branches = branchesOf(arm.repeat(500) + "x;");
    Construct.Branch last = branches.all().get(499);

    assertThat(branches.touching(501)).hasSize(500);
    assertThat(branches.withHeadOn(501)).containsExactly(last);
    assertThat(branches.withHeadAround(last.startOffset())).containsExactly(last);

    List<Construct> asked = new ArrayList<>();
    assertThat(branches.innermost(last.startOffset(), asked::add)).hasValue(last);
    assertThat(asked).hasSize(1);
  }

  @Test
  void aHeadHasEachLineOfItsCondition() throws Exception {
    Constructs<Construct.Branch> branches =
        branchesOf("if (x\n&& (x ?\n1 : 2))\nx++;\ndo x++;\nwhile (x\n> 1);");

    assertThat(headsOn(3, branches)).containsExactly(2, 3).inOrder();
    assertThat(headsOn(4, branches)).containsExactly(2);
    assertThat(headsOn(5, branches)).isEmpty();
    assertThat(headsOn(8, branches)).containsExactly(6);
  }

  /** The lines of the anchors. */
  private static List<Integer> headsOn(int line, Constructs<Construct.Branch> branches) {
    return branches.withHeadOn(line).stream().map(branch -> branch.anchor().line()).toList();
  }

  /** The body starts on line 2. */
  private Constructs<Construct.Branch> branchesOf(String body) throws Exception {
    return CPrograms.outline(directory, "void f(int x) {\n" + body + "\n}").branches();
  }
}
