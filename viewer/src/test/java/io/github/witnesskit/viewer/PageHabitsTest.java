package io.github.witnesskit.viewer;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static io.github.witnesskit.viewer.Browser.DOWN;
import static io.github.witnesskit.viewer.Browser.END;
import static io.github.witnesskit.viewer.Browser.ENTER;
import static io.github.witnesskit.viewer.Browser.ESCAPE;
import static io.github.witnesskit.viewer.Samples.JAVA;
import static io.github.witnesskit.viewer.Samples.returned;

import io.github.witnesskit.Value;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The page does what people expect of any page. */
class PageHabitsTest extends InBrowser {
  private static final String SCHEME = "getComputedStyle(document.documentElement).colorScheme";

  @Test
  void backUndoesEveryJump() throws Exception {
    openTrace("#step-2");
    browser.press(DOWN);

    for (String jump :
        List.of("#failure", "#headline a", ".step:last-child .text", ".line .value.later")) {
      browser.click(jump);
      assertBackReturnsToStepThree(jump);
    }
    browser.press(ESCAPE); // With the focus on the source, End would scroll that.
    for (String keys : List.of("f", END, "g7" + ENTER)) {
      browser.press(keys);
      assertBackReturnsToStepThree(keys);
    }
  }

  private static void assertBackReturnsToStepThree(String jump) throws Exception {
    assertWithMessage(jump).that(browser.texts(".step.current .number")).doesNotContain("3");
    browser.back();
    assertWithMessage(jump).that(browser.texts(".step.current .number")).containsExactly("3");
  }

  @Test
  void clearingTheFilterReturnsToTheStepThatYouWereAt() throws Exception {
    openTrace("#step-7");

    browser.press("/nondet" + ESCAPE);
    assertThat(browser.texts(".step.current .number")).containsExactly("7");
    browser.press("/nondet" + ENTER + ESCAPE);
    assertThat(browser.texts(".step.current .number")).containsExactly("10");
  }

  @Test
  void aStepIsReachedByItsNumber() throws Exception {
    openTrace("");

    browser.press("g0.1" + ENTER);
    assertThat(browser.texts(".step.current.internal .number")).containsExactly("0.1");
    browser.click("#number");
    browser.press("12" + ENTER);
    assertThat(browser.texts(".step.current .number")).containsExactly("12");
    browser.press("g14" + ENTER);
    assertThat(browser.texts("#notice")).containsExactly("There is no step 14. The last is 13.");
    assertThat(current()).isEqualTo("12");
  }

  @Test
  void aValueCanBeSelectedWhereverItShowsAndCopied() throws Exception {
    open(Samples.java(directory, JAVA, List.of(returned(Value.of(123456789), 4))), "");

    for (String value : List.of(".step .value", ".line .value", "#detail span span")) {
      browser.drag(value, -20, 40, 0);
      assertWithMessage(value).that(browser.evaluate("String(getSelection())")).contains("456");
    }
    browser.devTools(
        "Browser.grantPermissions",
        Map.of("permissions", List.of("clipboardReadWrite", "clipboardSanitizedWrite")));
    browser.click("#copy");
    assertThat(browser.evaluate("navigator.clipboard.readText()")).isEqualTo("123456789");
  }

  @Test
  void theThemeIsRemembered() throws Exception {
    openTrace("");
    try {
      browser.click("#theme");
      String chosen = browser.evaluate(SCHEME);
      openTrace("");

      assertThat(chosen).isAnyOf("light", "dark");
      assertThat(browser.evaluate(SCHEME)).isEqualTo(chosen);
    } finally {
      browser.evaluate("localStorage.clear()");
    }
  }

  @Test
  void theThemeSwitchesWhereTheBrowserRefusesStorage() throws Exception {
    String refusal = "Object.defineProperty(window, 'localStorage', { get() { throw Error(); } })";
    JsonValue script =
        browser.devTools("Page.addScriptToEvaluateOnNewDocument", Map.of("source", refusal));
    try {
      openTrace("");
      browser.click("#theme");

      assertThat(browser.evaluate(SCHEME)).isAnyOf("light", "dark");
    } finally {
      browser.devTools("Page.removeScriptToEvaluateOnNewDocument", script.asJsonObject());
    }
  }
}
