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
import static io.github.witnesskit.viewer.Samples.RUN;
import static io.github.witnesskit.viewer.Samples.returned;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Uses the page as a person would, in a real browser. */
class PageTest extends InBrowser {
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
    assertThat(browser.texts(".variable")).containsExactly("n =-2", "total =1global");

    browser.press(DOWN);
    assertThat(browser.texts("#variables .changed")).containsExactly("total2 =-4");
    assertThat(browser.texts(".frame")).containsExactly("twicea.c:3", "maina.c:11").inOrder();
    browser.click(".frame + .frame");
    assertThat(browser.texts(".variable")).containsExactly("n =-2", "total =1global");
    assertThat(browser.texts("mark")).containsExactly("twice(n)");

    browser.press("f");
    assertThat(browser.texts(".variable")).containsExactly("n =-4", "total =-4global");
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

    assertThat(browser.texts("#threads button")).containsExactly("main thread", "thread 1");
    assertThat(browser.texts(".step:has(.lane + .lane.running) .number"))
        .containsExactly("9", "10", "11");
    assertThat(browser.texts(".step:has(.lane + .lane.first) .number")).containsExactly("8");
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
  void ofAHundredThousandStepsOnlyThoseInViewAreElements() throws Exception {
    List<Counterexample.Event> many =
        IntStream.range(1, 100_000).mapToObj(i -> returned(Value.of(-i), 4)).toList();
    open(Samples.java(directory, JAVA, many), "");

    browser.press(END);
    assertThat(current()).isEqualTo("100000");
    assertInView(".step.current");
    assertThat(browser.texts(".step").size()).isLessThan(100);
    browser.press("/-54321");
    assertThat(browser.texts(".step .number")).containsExactly("54321");
  }
}
