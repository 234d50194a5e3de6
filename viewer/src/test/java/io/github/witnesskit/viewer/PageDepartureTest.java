package io.github.witnesskit.viewer;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.viewer.Shop.TARGET;
import static io.github.witnesskit.viewer.Shop.branch;
import static io.github.witnesskit.viewer.Shop.line;
import static io.github.witnesskit.viewer.Shop.order;
import static io.github.witnesskit.viewer.WholeFormat.witness;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Claim;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.viewer.replayed.RunProgress.Failed;
import io.github.witnesskit.viewer.replayed.RunProgress.Fault;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The page says where a run left its witness, and what the run did there. */
class PageDepartureTest extends InBrowser {
  private void depart(int order, Witness witness, int passed, Failed failed) throws Exception {
    depart(Shop.run(order, Violation.unknown()), witness, passed, failed);
  }

  private void depart(Counterexample run, Witness witness, int passed, Failed failed)
      throws Exception {
    open(Shop.along(directory, run, witness, passed, failed), "");
    assertThat(browser.texts("#failure")).containsExactly("Departure");
    browser.click("#failure");
  }

  private static void assertDeparture(int line, String... sentences) throws Exception {
    assertThat(browser.texts(".line.current.departure .number")).containsExactly("" + line);
    assertThat(browser.texts("#detail > span")).containsExactlyElementsIn(sentences).inOrder();
    assertThat(browser.texts(".line.current .topical")).hasSize(sentences.length);
    assertInView(".line.current .topical, .line.current mark:first-of-type, #detail > span");
  }

  private static Failed withPacked(Fault fault, int index, String expression) {
    return new Failed(
        fault, index, Optional.of(expression), Optional.empty(), Map.of("packed", Value.of(4)));
  }

  @ParameterizedTest
  @ValueSource(ints = {NARROW, WIDE})
  void aWaypointToAvoidIsMarkedAsWhatHappened(int width) throws Exception {
    browser.resize(width, HEIGHT);
    Waypoint avoided = new Waypoint.Branching(line(3), "true", Action.AVOID, 0);
    Witness witness = witness(order(152), avoided, branch(5, true), TARGET);

    depart(152, witness, 1, Shop.went(Fault.NOT_AVOIDED, 1, true));

    assertDeparture(
        3,
        "in the run: order < 0 || order > 100 is true",
        "segment 2, the witness forbids: order < 0 || order > 100 is true");
    assertThat(browser.texts(".step .position")).containsExactly(":2", ":3", ":3");
  }

  @Test
  void aWaypointThatDoesNotFitIsBlamedAlone() throws Exception {
    Counterexample none = new Counterexample(List.of(), Violation.unknown());

    depart(none, witness(order(4), branch(4, true), TARGET), 0, Shop.failed(Fault.DOES_NOT_FIT, 1));

    assertDeparture(4, "segment 2, does not fit here: the condition is true");
    assertThat(browser.texts(".step")).hasSize(1);
    assertThat(browser.texts("#facts dt")).doesNotContain("segments passed");
  }

  @ParameterizedTest
  @ValueSource(ints = {NARROW, WIDE})
  void aFalseClaimHasTheValueThatBrokeIt(int width) throws Exception {
    browser.resize(width, HEIGHT);
    Witness proof = Shop.proof(Shop.loopInvariant("1"), Shop.loopInvariant("packed < 4"));

    depart(6, proof, 0, withPacked(Fault.FALSE_CLAIM, 1, "packed < 4"));

    assertDeparture(
        5,
        "in the run: it does not hold for packed = 4",
        "the witness expects: loop invariant: packed < 4");
  }

  @Test
  void ofAContractOnlyTheFalsePartIsBlamed() throws Exception {
    Claim contract =
        new Claim.Contract(line(1), Optional.of("1"), Optional.of("packed < 4"), List.of());

    depart(6, Shop.proof(contract), 0, withPacked(Fault.FALSE_CLAIM, 0, "packed < 4"));

    assertThat(browser.texts(".step.claim .text")).containsExactly("ensures:");
  }

  @ParameterizedTest
  @ValueSource(ints = {NARROW, WIDE})
  void theWayOfABranchStandsBesideTheExpectedOne(int width) throws Exception {
    browser.resize(width, HEIGHT);
    Witness witness = witness(order(4), branch(5, false), TARGET);

    depart(4, witness, 1, Shop.went(Fault.DID_NOT_HOLD, 1, true));

    assertDeparture(
        5,
        "in the run: packed != order is true",
        "segment 2, the witness expects: packed != order is false");
    assertThat(browser.texts(".line.current .value"))
        .containsExactly("in the run: true", "the witness expects: false");
  }

  @ParameterizedTest
  @ValueSource(ints = {NARROW, WIDE})
  void thePassedWaypointsShowWithTheirSegments(int width) throws Exception {
    browser.resize(width, HEIGHT);
    Waypoint assumed = Waypoint.assuming("packed == 1", Language.C, line(6), Action.FOLLOW, 0);
    Witness witness = witness(order(4), branch(3, false), branch(5, true), assumed, TARGET);

    depart(4, witness, 3, withPacked(Fault.DID_NOT_HOLD, 3, "packed == 1"));

    assertThat(browser.texts(".step:has(.passed) :is(.segment, .value)"))
        .containsExactly("segment 1", "4", "segment 2", "false", "segment 3", "true")
        .inOrder();
    assertInView(".step :is(.segment, .position)");
    assertDeparture(
        6,
        "in the run: it does not hold for packed = 4",
        "segment 4, the witness expects: assume packed == 1");
  }

  @ParameterizedTest
  @ValueSource(ints = {NARROW, WIDE})
  void theHeadSaysWhatEachOfItsPlacesIs(int width) throws Exception {
    browser.resize(width, HEIGHT);
    Violation elsewhere = Violation.of("E", List.of(CallSite.inFile("shop.c", 6)));

    depart(Shop.run(4, elsewhere), witness(order(4), TARGET), 1, Shop.failed(Fault.NOT_REACHED, 1));

    assertThat(browser.texts("#headline :is(.lead, .name)"))
        .containsExactly(
            "the witness still expects a step at",
            "shop.c",
            "the run violated the property at",
            "shop.c")
        .inOrder();
    assertInView("#headline :is(.lead, .file)");
    assertThat(browser.texts(".line.current .value"))
        .containsExactly("still expected: the property is violated");
  }
}
