package io.github.witnesskit.viewer;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.viewer.Browser.DOWN;
import static io.github.witnesskit.viewer.Browser.END;
import static io.github.witnesskit.viewer.Browser.ENTER;
import static io.github.witnesskit.viewer.Browser.ESCAPE;
import static io.github.witnesskit.viewer.Browser.LEFT;
import static io.github.witnesskit.viewer.Browser.RIGHT;
import static io.github.witnesskit.viewer.Browser.UP;
import static io.github.witnesskit.viewer.Samples.JAVA;
import static io.github.witnesskit.viewer.Samples.returned;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses the page as a person would, in a real browser. */
class PageTest {
  private static final List<Counterexample.Event> RUN =
      List.of(returned(Value.of(2), 4), returned(Value.of("a"), 5), returned(Value.of("b"), 5));

  private static Browser browser;

  @TempDir Path directory;

  @BeforeAll
  static void start(@TempDir Path scratch) throws Exception {
    browser = new Browser(scratch);
  }

  @AfterAll
  static void stop() throws Exception {
    if (browser != null) {
      browser.quit();
    }
  }

  @AfterEach
  void nothingFailedOrWasRequested() throws Exception {
    assertThat(browser.console()).isEmpty();
    assertThat(browser.evaluate("performance.getEntriesByType('resource').length")).isEqualTo("0");
  }

  private void open(View view, String fragment) throws Exception {
    Path page = directory.resolve("page.html");
    view.writePage(page);
    browser.open(page, fragment);
  }

  private static String current() throws Exception {
    return String.join("", browser.texts(".step.current .number"));
  }

  @Test
  void keysAndButtonsStepAndTheSourceFollows() throws Exception {
    open(Samples.java(directory, JAVA, RUN), "");
    assertThat(browser.texts("h1, #facts dd"))
        .containsAtLeast("java.lang.AssertionError", "Prover 2.1");
    assertThat(browser.texts("mark")).containsExactly("Verifier.nondetInt()");

    browser.press(DOWN + RIGHT);
    assertThat(current()).isEqualTo("3");
    assertThat(browser.texts(".line.current .value")).containsExactly("\"b\"2 of 2");
    browser.press(UP);
    assertThat(browser.texts(".line.current .value")).containsExactly("\"a\"1 of 2");
    browser.press(LEFT + LEFT);
    assertThat(current()).isEqualTo("1");

    browser.click("#next");
    assertThat(current()).isEqualTo("2");
    browser.click("#failure");
    assertThat(String.join("", browser.texts(".line.current.failure mark")))
        .isEqualTo("assert n == 0;");
    browser.click("#previous");
    assertThat(current()).isEqualTo("3");
  }

  @Test
  void eachStepHasALink() throws Exception {
    open(Samples.java(directory, JAVA, RUN), "#step-3");
    assertThat(current()).isEqualTo("3");

    browser.press(UP);
    assertThat(browser.evaluate("location.hash")).isEqualTo("#step-2");
    browser.click(".line .value");
    assertThat(current()).isEqualTo("1");
  }

  @Test
  void theFilterKeepsMatchingStepsAndAJumpClearsIt() throws Exception {
    open(Samples.java(directory, JAVA, RUN), "");

    browser.press("/STRING java:5");
    assertThat(browser.texts(".step .number")).containsExactly("2", "3");
    browser.press(DOWN + DOWN);
    assertThat(current()).isEqualTo("3");
    browser.press("x");
    assertThat(browser.texts(".step, #no-steps")).containsExactly("No step matches the filter.");
    browser.press(ESCAPE);
    assertThat(browser.texts(".step")).hasSize(4);

    browser.press("/nondetInt");
    browser.click("#failure");
    assertThat(current()).isEqualTo("4");
  }

  private void openTrace(String fragment) throws Exception {
    open(Samples.c(Samples.C_RUN, Samples.task(directory, "a.c", Samples.C)), fragment);
  }

  @Test
  void callsFoldByMouseAndByKey() throws Exception {
    openTrace("#step-2");

    browser.click(".step.call .fold");
    assertThat(browser.texts(".step .number")).containsNoneOf("3", "4", "5");
    browser.press(DOWN);
    assertThat(current()).isEqualTo("6");
    browser.press(UP + ENTER + DOWN + DOWN);
    assertThat(current()).isEqualTo("4");
    browser.press(ENTER);
    assertThat(current()).isEqualTo("2");

    browser.click("#fold-all");
    assertThat(browser.texts(".step")).hasSize(13);
    browser.click("#fold-all");
    assertThat(browser.texts(".step")).hasSize(8);
    browser.press("/total2 -4");
    assertThat(browser.texts(".step .number")).containsExactly("4");
  }

  @Test
  void variablesAreThoseOfThePickedFrameAtTheCurrentStep() throws Exception {
    openTrace("#step-3");
    assertThat(browser.texts("#variables > div")).containsExactly("n-2", "total1 global");

    browser.press(DOWN);
    assertThat(browser.texts("#variables .changed")).containsExactly("total2-4");
    assertThat(browser.texts("#stack li")).containsExactly("twice a.c:3", "main a.c:11").inOrder();
    browser.click("#stack li + li button");
    assertThat(browser.texts("#variables > div")).containsExactly("n-2", "total1 global");
    assertThat(browser.texts("mark")).containsExactly("twice(n)");

    browser.press("f");
    assertThat(browser.texts("#variables > div")).containsExactly("n-4", "total-4 global");
  }

  @Test
  void internalsShowOnlyWhenAskedFor() throws Exception {
    openTrace("");
    assertThat(browser.texts(".step .place")).doesNotContain("smack.c:1463");

    browser.press("i" + UP + UP);
    assertThat(browser.texts(".step.current .place")).containsExactly("smack.c:1463");
    assertThat(browser.texts("mark")).containsExactly("__VERIFIER_nondet_int()");

    openTrace("#step-0.1");
    assertThat(browser.texts(".step.current .text")).containsExactly("total =");
  }

  @Test
  void eachThreadHasItsLane() throws Exception {
    openTrace("");

    assertThat(browser.texts("#threads span")).containsExactly("main thread", "thread 1");
    assertThat(browser.texts(".step:has(.thread-1.running) .number"))
        .containsExactly("9", "10", "11");
    assertThat(browser.texts(".step:has(.thread-1.first) .number")).containsExactly("8");
    browser.press("/thread 1");
    assertThat(browser.texts(".step .number")).containsExactly("9", "10", "11");
  }

  @Test
  void markupInAnyInputStaysText() throws Exception {
    String markup = "</script><!--<script><img src=x onerror=document.title=1>&amp;{{script}}";
    Counterexample run =
        new Counterexample(
            List.of(returned(Value.of(markup), 5)),
            new Violation(List.of("<b>"), List.of(CallSite.inFile(markup, 1, 1)), 0),
            Optional.of(new Producer(markup, "1")),
            List.of());
    String source = JAVA + "// " + markup + "\u202e\n";

    open(Samples.viewer(Samples.task(directory, "Main.java", source)).view(run, markup), "");

    assertThat(browser.texts(".step .value")).containsExactly('"' + markup + '"');
    assertThat(browser.texts(".comment")).containsExactly("// " + markup + "\\u202e");
    assertThat(browser.texts("h1, #facts dd")).containsExactly("<b>", markup + " 1", markup);
    assertThat(browser.evaluate("document.title")).isEqualTo(markup + ": <b>");
    assertThat(browser.evaluate("document.querySelectorAll('img, b, script').length"))
        .isEqualTo("2");
  }

  @Test
  void colouringKnowsCommentsAndStringsThatSpanLines() throws Exception {
    String source =
        "/* if\r\nelse */ int a = 0x1F; // \"\r\nString s = \"\"\"\r\n/* \"\"\" + '\\'';\r\n\r\nnew";

    open(Samples.java(directory, source, RUN.subList(0, 1)), "");

    assertThat(browser.texts(".comment")).containsExactly("/* if", "else */", "// \"").inOrder();
    assertThat(browser.texts(".string")).containsExactly("\"\"\"", "/* \"\"\"", "'\\''").inOrder();
    assertThat(browser.texts(".keyword, .numeral")).containsExactly("int", "0x1F", "new");
  }

  @Test
  void withoutSourcesTheStepsStillShow() throws Exception {
    open(Viewer.withoutSources().view(Samples.run(RUN), "run.jsonl"), "");

    assertThat(browser.texts(".step .value")).containsExactly("2", "\"a\"", "\"b\"").inOrder();
    assertThat(browser.texts("#no-source"))
        .containsExactly("The inputs have no source for Main.java:4.");
  }

  @Test
  void aNarrowWindowHasBothPanesAndDoesNotScrollSideways() throws Exception {
    open(Samples.java(directory, JAVA, RUN), "");
    browser.resize(500, 800);
    try {
      browser.click("#failure");
      assertThat(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))
          .isEqualTo("true");
      assertThat(isOnScreen(".step.current") && isOnScreen("mark")).isTrue();
    } finally {
      browser.resize(1200, 900);
    }
  }

  @Test
  void ofAHundredThousandStepsOnlyThoseInViewAreElements() throws Exception {
    List<Counterexample.Event> many =
        IntStream.range(1, 100_000).mapToObj(i -> returned(Value.of(-i), 4)).toList();
    open(Samples.java(directory, JAVA, many), "");

    browser.press(END);
    assertThat(current()).isEqualTo("100000");
    assertThat(isOnScreen(".step.current")).isTrue();
    assertThat(browser.texts(".step").size()).isLessThan(100);
    browser.press("/-54321");
    assertThat(browser.texts(".step .number")).containsExactly("54321");
  }

  private static boolean isOnScreen(String selector) throws Exception {
    return Boolean.parseBoolean(
        browser.evaluate(
            "(e => (box => e.contains(document.elementFromPoint(box.x + 5, box.y + 5)))"
                + "(e.getBoundingClientRect()))(document.querySelector('"
                + selector
                + "'))"));
  }
}
