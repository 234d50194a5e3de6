package io.github.witnesskit.viewer;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.viewer.Browser.ESCAPE;
import static io.github.witnesskit.viewer.Samples.JAVA;
import static io.github.witnesskit.viewer.Samples.RUN;
import static io.github.witnesskit.viewer.Samples.returned;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.testing.Scratch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The page says nothing false, and leaves nothing out without a word. */
class PageTruthTest extends InBrowser {
  private static List<String> keptBy(String filter) throws Exception {
    browser.press(ESCAPE + "/" + filter);
    return browser.texts(".step .number");
  }

  private Viewer viewer() throws Exception {
    return Samples.viewer(Samples.task(directory, "Main.java", JAVA));
  }

  @Test
  void theFilterKeepsExactlyTheThreadThatItNames() throws Exception {
    openTrace(Samples.twelveThreads(), "");

    assertThat(keptBy("thread 1")).containsExactly("2");
    assertThat(keptBy("total Thread 12")).containsExactly("24");
    List<String> main = keptBy("thread 0");
    assertThat(main).hasSize(14);
    assertThat(keptBy("main thread")).isEqualTo(main);

    browser.click("#threads button:last-child");
    assertThat(browser.texts(".step .number")).containsExactly("24");
  }

  @Test
  void theFilterMatchesOnlyWhatRowsShow() throws Exception {
    String trace = Samples.C_RUN.replace("a.c", "total/a.c");
    open(Samples.c(trace, Samples.task(directory, "total/a.c", Samples.C)), "");

    assertThat(keptBy("total")).containsExactly("4", "5", "11");
    assertThat(keptBy("20")).isEmpty();
    assertThat(keptBy("c")).doesNotContain("3");
    assertThat(keptBy("a.c:1")).isEmpty();
    assertThat(keptBy("a.c:3")).containsExactly("3", "4");
    assertThat(keptBy("in:twice")).containsExactly("3", "4", "5");
  }

  @Test
  void aStringShowsItsCharactersAndIsFoundByThem() throws Exception {
    open(Samples.java(directory, JAVA, List.of(returned(Value.of("5 €"), 5))), "");

    assertThat(keptBy("€")).containsExactly("1");
    assertThat(browser.texts(".value")).containsExactly("\"5 €\"", "\"5 €\"");
  }

  @Test
  void eventsWithoutAViolationDoNotClaimOne() throws Exception {
    open(viewer().view(new Counterexample(RUN, Violation.unknown()), "run"), "");

    assertThat(browser.texts("#verdict, h1, #failure"))
        .containsExactly("run", "no violation is stated");
    assertThat(browser.texts("#notes li").toString()).contains("do not say that the property");
  }

  @Test
  void aGraphThatEndsByEnteringAFunctionHasAFailureAndAMessage() throws Exception {
    String graph =
        """
        <graphml xmlns="http://graphml.graphdrawing.org/xmlns"><graph edgedefault="directed">
        <data key="witness-type">violation_witness</data><data key="sourcecodelang">C</data>
        <data key="programfile">a.c</data>
        <node id="a"><data key="entry">true</data></node>
        <node id="b"><data key="violation">true</data></node>
        <edge source="a" target="b"><data key="startline">9</data><data key="enterFunction">next</data></edge>
        </graph></graphml>
        """;
    open(Viewer.of(WholeFormat.task(directory)).read(Scratch.write(directory, "w", graph)), "");

    browser.click("#failure");
    assertThat(browser.texts(".step .text"))
        .containsExactly("enter next()", "the property is violated");
    assertThat(browser.texts("#no-source")).containsExactly("No place is given for this step.");
    assertThat(browser.texts("#notes li").toString()).contains("violation is not stated");
  }

  @ParameterizedTest
  @ValueSource(ints = {NARROW, WIDE})
  void aDeepStackIsWholeAndItsFramesAreNamedFromTheSource(int width) throws Exception {
    browser.resize(width, HEIGHT);
    List<CallSite> frames = new ArrayList<>(Collections.nCopies(251, WholeFormat.at(2)));
    frames.add(WholeFormat.at(9));
    Counterexample run = new Counterexample(List.of(), Violation.of("", frames));
    open(Viewer.of(WholeFormat.task(directory)).view(run, "run"), "");

    assertThat(browser.texts("#depth")).containsExactly("252 frames");
    browser.evaluate("document.getElementById('stack').scrollTo(0, 1e6)");
    browser.settle();
    browser.click(".frame:last-child");
    assertThat(browser.texts(".frame[aria-current=true]")).containsExactly("maina.c:9");
    assertThat(browser.texts(".line.current .number")).containsExactly("9");
  }

  @Test
  void aJavaFrameWithoutAMethodGetsItFromTheSource() throws Exception {
    List<CallSite> frames =
        List.of(CallSite.inClass("Main", "Main.java", 6), CallSite.inClass("Main", null, 5));
    open(viewer().view(new Counterexample(List.of(), Violation.of("E", frames)), "run"), "");

    assertThat(browser.texts(".frame .function")).containsExactly("Main.main", "Main.main");
  }

  @Test
  void aLostValueIsAnErrorInPlainSight() throws Exception {
    String events =
        """
        a log line
        another
        {"kind": "nondet_return", "type": "int", "value": "x", "location": {"class_name": "Main", "line": 4}}
        {"kind": "violation", "throwable": "E", "frames": [{"class_name": "Main", "line": 6}]}
        """;
    open(viewer().read(Scratch.write(directory, "run", events)), "");

    assertThat(browser.texts("#notes.error summary")).containsExactly("1 error, 2 warnings");
    assertThat(browser.texts("#notes li").get(0)).startsWith("line 3: ");
    assertInView("#notes li.error:first-child");
  }

  @ParameterizedTest
  @ValueSource(ints = {NARROW, WIDE})
  void aFoldedCallSaysThatItHoldsTheFailure(int width) throws Exception {
    browser.resize(width, HEIGHT);
    openTrace(
        "1 a.c:11:7 CALL twice\n1 a.c:3:18 n = 1\n1 a.c:4:3 CALL __VERIFIER_assert\n1 lib:52:3",
        "");
    assertThat(browser.texts(".tag.fails")).isEmpty();

    browser.click("#fold-all");
    assertThat(browser.texts(".step")).hasSize(1);
    assertInView(".tag.fails");
    browser.click(".tag.fails");
    assertInView(".step.current.failure");
  }

  @Test
  void anAddressOfNoStepSaysSo() throws Exception {
    open(Samples.java(directory, JAVA, RUN), "#step-999");

    assertThat(browser.texts("#notice")).containsExactly("There is no step 999. The last is 4.");
    browser.click("#next");
    assertThat(browser.texts("#notice")).isEmpty();
  }
}
