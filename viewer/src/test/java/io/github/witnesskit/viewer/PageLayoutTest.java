package io.github.witnesskit.viewer;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static io.github.witnesskit.viewer.Browser.DOWN;
import static io.github.witnesskit.viewer.Browser.TAB;
import static io.github.witnesskit.viewer.Samples.JAVA;
import static io.github.witnesskit.viewer.Samples.RUN;
import static java.util.stream.Collectors.joining;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Violation;
import io.github.witnesskit.viewer.replayed.RunProgress;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What matters stays readable, on a phone and on a desktop. */
class PageLayoutTest extends InBrowser {
  private static final String DIRECTORY = "a-rather-long-directory/".repeat(6);
  private static final String LONG_NAME = DIRECTORY + "a_long_name_".repeat(9) + ".c";

  /** The text whose contrast with the ground behind it is below 4.5, by WCAG's formula. */
  private static final String FAINT_TEXT =
      """
      ["light", "dark"].flatMap((scheme) => {
        document.documentElement.style.colorScheme = scheme;
        const light = (colour) => colour.match(/[\\d.]+/g).map((c) => c / 255)
          .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4))
          .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
        const ground = (e) => ((colour) => (colour === "rgba(0, 0, 0, 0)" ? ground(e.parentElement) : colour))(
          getComputedStyle(e).backgroundColor);
        return [...document.querySelectorAll("body *")]
          .filter((e) => e.checkVisibility() && [...e.childNodes].some((child) => child.data?.trim()))
          .filter((e) => !(Math.abs(Math.log(light(getComputedStyle(e).color) / light(ground(e)))) >= Math.log(4.5)))
          .map((e) => `${scheme} ${e.className}: ${e.textContent}`);
      })
      """;

  private void openIn(String file, String fragment) throws Exception {
    String trace = Samples.C_RUN.replace("a.c", file);
    open(Samples.c(trace, Samples.task(directory, file, Samples.C)), fragment);
  }

  private static int size(String id, String side) throws Exception {
    return Integer.parseInt(
        browser.evaluate("document.getElementById('" + id + "').offset" + side));
  }

  @ParameterizedTest
  @ValueSource(ints = {NARROW, WIDE})
  void aPlaceLosesItsDirectoryFirstAndNeverItsLine(int width) throws Exception {
    browser.resize(width, HEIGHT);
    openIn(DIRECTORY + "a.c", "#step-4");
    assertInView(":is(#headline, #file, #context, .frame) .file");
    assertThat(
            browser.evaluate(
                "[...document.querySelectorAll('.name')].some(e => e.scrollWidth > e.clientWidth)"))
        .isEqualTo("false");

    openIn(LONG_NAME, "#step-4");
    assertInView(":is(#headline, #file, #context, .frame, .step.current) .position");
    assertInView(".step.current .value, .line.current .value.now");
    assertThat(browser.evaluate("document.documentElement.scrollWidth")).isEqualTo("" + width);
  }

  @ParameterizedTest
  @ValueSource(ints = {NARROW, WIDE})
  void aPlaceShowsInFullOnHoverAndOnFocus(int width) throws Exception {
    browser.resize(width, HEIGHT);
    openIn(LONG_NAME, "#step-4");

    assertThat(browser.evaluate("document.querySelector('.step.current .place').title"))
        .isEqualTo(LONG_NAME + ":3:18");
    browser.click("#file .place");
    assertThat(browser.texts("#tip")).containsExactly(LONG_NAME + ":3:18");
    browser.click(".frame");
    browser.press(TAB);
    assertThat(browser.texts("#tip")).containsExactly("main " + LONG_NAME + ":11:7");
  }

  @Test
  void theValueAndItsLineNumberStayInViewWhenTheWindowShrinks() throws Exception {
    String source =
        JAVA.replace("int n =", "int n = /*" + "x".repeat(100) + "*/") + "\n".repeat(99);
    open(Samples.java(directory, source, RUN), "");

    for (int width : new int[] {WIDE, NARROW}) {
      browser.resize(width, 600);
      assertInView(".line.current :is(.number, .value), .step.current");
      assertThat(browser.evaluate("document.getElementById('source').scrollLeft > 0"))
          .isEqualTo("true");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {NARROW, WIDE})
  void theMarkedCodeStaysInViewAndALongLabelGoesBelowIt(int width) throws Exception {
    browser.resize(width, HEIGHT);
    String invariant = "0 <= packed && ".repeat(5) + "packed <= 1234567";
    open(Shop.viewer(directory).view(Shop.proof(Shop.loopInvariant(invariant)), "proof"), "");

    assertInView(".line.current :is(mark, .below .value)");
    assertThat(browser.texts(".line.current .value"))
        .containsExactly("loop invariant: " + invariant);
  }

  @ParameterizedTest
  @ValueSource(ints = {NARROW, WIDE})
  void noStepScrollsItsCodeOutOfView(int width) throws Exception {
    browser.resize(width, HEIGHT);
    open(Viewer.of(WholeFormat.task(directory)).view(WholeFormat.RACE, "race"), "");

    for (int step = 1; step <= 11; step++) {
      assertInView(".line.current :is(mark:first-of-type, .topical)");
      browser.press(DOWN);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {NARROW, WIDE})
  void aLabelThatIsCutEndsInAnEllipsis(int width) throws Exception {
    browser.resize(width, HEIGHT);
    String invariant = "0 <= packed && ".repeat(12) + "1";
    Claim other =
        new Claim.Invariant(Claim.Invariant.Type.LOCATION, Shop.line(4), invariant, List.of());
    open(Shop.viewer(directory).view(Shop.proof(other, Shop.loopInvariant("1")), "p"), "#step-2");

    assertInView(".line:nth-child(4) .value");
    assertThat(
            browser.evaluate(
                "[...document.querySelectorAll('.value')].filter(e => e.scrollWidth > e.clientWidth)"
                    + ".map(e => getComputedStyle(e).textOverflow)"))
        .isEqualTo("[\"ellipsis\",\"ellipsis\"]");
  }

  @Test
  void theVariableThatChangedIsInViewAlsoAfterAResize() throws Exception {
    String many =
        IntStream.range(0, 300).mapToObj(i -> "1 a.c:3:18 v" + i + " = 1\n").collect(joining());
    openTrace(many + "1 lib:52:3", "#step-250");

    for (int width : new int[] {WIDE, NARROW}) {
      browser.resize(width, HEIGHT);
      assertInView(".variable.changed, .step.current, .line.current .value.now");
    }
    assertThat(browser.texts(".variable.changed")).containsExactly("v249 =1");
  }

  @ParameterizedTest
  @ValueSource(ints = {NARROW, WIDE})
  void theStateTakesFreeSpaceAndEachPaneCanBeResized(int width) throws Exception {
    browser.resize(width, HEIGHT);
    openTrace("#step-4");
    int state = size("state", "Height");
    browser.resize(width, HEIGHT + 400);
    assertThat(size("state", "Height")).isGreaterThan(state + 150);

    state = size("state", "Height");
    browser.drag("#above-state", 0, 0, -100);
    assertThat(size("state", "Height")).isWithin(3).of(state + 100);
    int stack = size("stack", "Width");
    browser.drag("#beside-stack", 0, -50, 0);
    assertThat(size("stack", "Width")).isWithin(3).of(stack + 50);

    String side = width == NARROW ? "Height" : "Width";
    int steps = size("steps", side);
    browser.press(TAB + DOWN);
    assertThat(size("steps", side)).isWithin(3).of(steps + 24);
    assertThat(current()).isEqualTo("4");
  }

  @ParameterizedTest
  @ValueSource(ints = {NARROW, WIDE})
  void twelveThreadsHaveAWholeLegendAndAColourEach(int width) throws Exception {
    browser.resize(width, HEIGHT);
    openTrace(Samples.twelveThreads(), "");

    assertInView("#threads button, .step.current .position");
    assertThat(
            browser.evaluate(
                "new Set([...document.querySelectorAll('#threads button')]"
                    + ".map(e => getComputedStyle(e, '::before').backgroundColor)).size"))
        .isEqualTo("13");
  }

  @Test
  void allTextHasEnoughContrastInBothThemes() throws Exception {
    Viewer c = Viewer.of(WholeFormat.task(directory));
    String marked = JAVA.replace("n == 0", "(int) n /* c */ == \"s\".length() + 1");
    List<View> views =
        List.of(
            c.view(WholeFormat.RACE, "race"),
            c.view(WholeFormat.CYCLE, "cycle"),
            c.view(new Counterexample(List.of(), Violation.unknown()), "warning"),
            c.view(WholeFormat.PROOF, "proof"),
            WholeFormat.replay(c, 1),
            Shop.along(
                directory,
                Shop.run(4, Violation.unknown()),
                WholeFormat.witness(Shop.order(4), Shop.branch(5, false), Shop.TARGET),
                1,
                Shop.went(RunProgress.Fault.DID_NOT_HOLD, 1, true)),
            Samples.java(directory, marked, RUN),
            Samples.c(Samples.C_RUN, Samples.task(directory, "a.c", Samples.C)));

    for (View view : views) {
      open(view, "");
      for (String keys : List.of("", DOWN + DOWN + DOWN, "f")) {
        browser.press(keys);
        assertWithMessage(view.timeline.name()).that(browser.evaluate(FAINT_TEXT)).isEqualTo("[]");
      }
    }
  }
}
