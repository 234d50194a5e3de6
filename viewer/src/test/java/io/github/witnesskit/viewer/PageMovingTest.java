package io.github.witnesskit.viewer;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static io.github.witnesskit.viewer.Browser.DOWN;
import static io.github.witnesskit.viewer.Browser.ENTER;
import static io.github.witnesskit.viewer.Browser.ESCAPE;
import static io.github.witnesskit.viewer.Browser.UP;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Task;
import io.github.witnesskit.Violation;
import io.github.witnesskit.testing.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Moving about goes where it says, and keeps the reader's place. */
class PageMovingTest extends InBrowser {
  @Test
  void withAFilterNextNeverGoesBackNorPreviousForwards() throws Exception {
    openTrace("#step-7");
    browser.press("/in:twice");
    browser.click("#next");
    assertThat(current()).isEqualTo("7");
    assertThat(browser.texts("#next[aria-disabled=true]")).hasSize(1);
    browser.click("#previous");
    assertThat(current()).isEqualTo("5");

    openTrace("#step-1");
    browser.press("/in:twice");
    browser.click("#previous");
    assertThat(current()).isEqualTo("1");
    browser.click("#next");
    assertThat(current()).isEqualTo("3");
  }

  @Test
  void enterGoesToTheNextMatchAndRoundAgain() throws Exception {
    openTrace("#step-4");
    browser.press("/in:twice" + ENTER);
    assertThat(current()).isEqualTo("5");
    browser.press(ENTER);
    assertThat(current()).isEqualTo("3");
  }

  @Test
  void theFilterFindsEachFormOfAPlace() throws Exception {
    String file = "my src/Part7.c";
    open(
        Samples.c(Samples.C_RUN.replace("a.c", file), Samples.task(directory, file, Samples.C)),
        "");

    for (String place : List.of("Part7.c:3:18", "src/Part7.c:3:18", file + ":3:18", ":3:18")) {
      browser.press(ESCAPE + "/" + place);
      assertWithMessage(place).that(browser.texts(".step .number")).containsExactly("4");
    }
    for (String name : List.of("Part7", "src/Part7", file, "Part7.c:")) {
      browser.press(ESCAPE + "/" + name);
      assertWithMessage(name).that(browser.texts(".step .number")).containsAtLeast("1", "4", "12");
    }
    browser.press(ESCAPE + "/in twice");
    assertThat(browser.texts(".step .number")).containsExactly("3", "4", "5");
    browser.press(ESCAPE + "/:18");
    assertThat(browser.texts(".step")).isEmpty();
  }

  /** Its frames lie in a short file and a long one by turns. */
  private void openDeepStack() throws Exception {
    Scratch.write(directory, "short.c", "void f(void) { g(); }\n");
    Scratch.write(directory, "long.c", "void g(void) { f(); }\n" + "\n".repeat(80));
    Task task =
        Task.c()
            .baseDirectory(directory)
            .input(Path.of("short.c"))
            .input(Path.of("long.c"))
            .build();
    List<CallSite> frames =
        IntStream.range(0, 40)
            .<CallSite>mapToObj(i -> CallSite.inFile(i % 2 == 0 ? "short.c" : "long.c", 1))
            .toList();
    open(Viewer.of(task).view(new Counterexample(List.of(), Violation.of("E", frames)), "run"), "");
  }

  @ParameterizedTest
  @ValueSource(ints = {NARROW, WIDE})
  void aClickOnAFrameLeavesTheStackWhereItIs(int width) throws Exception {
    browser.resize(width, HEIGHT);
    openDeepStack();
    String top = "document.querySelector('.frame').getBoundingClientRect().top";
    String before = browser.evaluate(top);
    int lastInView =
        Integer.parseInt(
            browser.evaluate("Math.floor(document.getElementById('stack').clientHeight / 22) - 1"));

    for (int row : new int[] {1, lastInView}) {
      browser.click(".frame[data-row='" + row + "']");
      assertThat(browser.evaluate(top)).isEqualTo(before);
    }
  }

  @Test
  void theArrowsMoveAmongTheFramesWhileOneHasTheFocus() throws Exception {
    openTrace("#step-4");
    browser.click(".frame + .frame");

    browser.press(UP + UP);
    assertThat(current()).isEqualTo("4");
    assertThat(browser.texts(".frame[aria-current=true]:focus")).containsExactly("twicea.c:3");
    browser.press(DOWN);
    assertThat(browser.texts("mark")).containsExactly("twice(n)");
  }

  @Test
  void foldingAndUnfoldingReturnsToTheStep() throws Exception {
    openTrace("#step-4");
    for (String fold : List.of("#fold-all", ".step.call .fold")) {
      browser.click(fold);
      assertThat(current()).isEqualTo("2");
      browser.click(fold);
      assertThat(current()).isEqualTo("4");
    }
    browser.press(ESCAPE + ENTER + ENTER);
    assertThat(current()).isEqualTo("4");

    browser.press(ENTER + DOWN);
    browser.click(".step.call .fold");
    assertThat(current()).isEqualTo("6");
  }
}
