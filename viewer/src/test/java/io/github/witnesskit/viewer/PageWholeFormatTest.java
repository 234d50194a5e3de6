package io.github.witnesskit.viewer;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Test;

/** Each kind of waypoint and claim, and a replayed run, on the page. */
class PageWholeFormatTest extends InBrowser {
  @Test
  void everyKindOfStepReadsPlainlyInItsRowAndBesideItsLine() throws Exception {
    open(Viewer.of(WholeFormat.task(directory)).view(WholeFormat.RACE, "run"), "#step-6");

    assertThat(browser.texts(".step .what > :not(.fold)"))
        .containsAtLeast(
            "assume",
            "n < 9",
            "avoid",
            "n > 2 is",
            "false",
            "the switch on n takes",
            "case 3",
            "enter next()",
            "g = 1;",
            "races with step 11")
        .inOrder();
    assertThat(browser.texts(".line.current .value"))
        .containsExactly("→ case 3", "avoid: the default");
    assertThat(browser.texts("#headline a")).containsExactly("a.c:12:3", "a.c:3:25");
    browser.press("f");
    assertThat(current()).isEqualTo("10");
    browser.press("f");
    assertThat(current()).isEqualTo("11");

    open(Viewer.of(WholeFormat.task(directory)).view(WholeFormat.CYCLE, "run"), "");
    assertThat(browser.texts(".step:has(.tag.cycle) .number")).containsExactly("2", "3");
    assertThat(browser.texts("#facts dd")).contains("steps 2 to 3 repeat for ever");
  }

  @Test
  void claimsStandBesideTheirLines() throws Exception {
    open(Viewer.of(WholeFormat.task(directory)).view(WholeFormat.PROOF, "proof"), "");

    assertThat(browser.texts("#verdict, h1, #failure"))
        .containsExactly("correctness witness", "6 claims");
    assertThat(browser.texts("#facts dd")).contains("int rounds = 0");
    assertThat(browser.texts(".line:nth-child(2) .value"))
        .containsExactly("requires: v < 100", "ensures: \\result > v");
    assertThat(browser.texts(".line:nth-child(12) .value:not(.later)"))
        .containsExactly("invariant: small(n)");
  }

  @Test
  void aReplayedRunLeadsToWhereItLeftTheWitness() throws Exception {
    open(WholeFormat.replay(Viewer.of(WholeFormat.task(directory)), 1), "");

    assertThat(browser.texts("#verdict, h1, #failure"))
        .containsExactly("replay", "the run took the other branch", "Departure");
    browser.click("#failure");
    assertThat(browser.texts("#detail")).containsExactly("the witness expects: n > 2 is true");

    open(WholeFormat.replay(Viewer.of(WholeFormat.task(directory)), 2), "");
    assertThat(browser.texts(".failure, .verdict")).isEmpty();
  }
}
