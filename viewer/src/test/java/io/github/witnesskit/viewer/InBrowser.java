package io.github.witnesskit.viewer;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The base of the page's tests. They share one browser, which JUnit closes after the last. */
abstract class InBrowser {
  static final int NARROW = 390;
  static final int WIDE = 1280;
  static final int HEIGHT = 800;

  static Browser browser;

  @RegisterExtension
  static final BeforeAllCallback START =
      context -> {
        if (browser == null) {
          browser = new Browser(Files.createTempDirectory(Path.of("target"), "chromium"));
          context.getRoot().getStore(Namespace.GLOBAL).put(Browser.class, browser);
        }
      };

  @TempDir Path directory;

  @BeforeEach
  void startWide() throws Exception {
    browser.resize(WIDE, HEIGHT);
  }

  @AfterEach
  void nothingFailedOrWasRequested() throws Exception {
    assertThat(browser.console()).isEmpty();
    assertThat(browser.evaluate("performance.getEntriesByType('resource').length")).isEqualTo("0");
  }

  void open(View view, String fragment) throws Exception {
    Path page = directory.resolve("page.html");
    view.writePage(page);
    browser.open(page, fragment);
    browser.settle();
  }

  void openTrace(String fragment) throws Exception {
    openTrace(Samples.C_RUN, fragment);
  }

  void openTrace(String steps, String fragment) throws Exception {
    open(Samples.c(steps, Samples.task(directory, "a.c", Samples.C)), fragment);
  }

  /** The number of the current step. */
  static String current() throws Exception {
    return browser.evaluate("document.getElementById('number').value");
  }

  /** Something matches, and nothing clips or covers either end of any element that does. */
  static void assertInView(String selector) throws Exception {
    String script =
        """
        [...document.querySelectorAll(`%s`)].map((e) => {
          const { left, right, top, height } = e.getBoundingClientRect();
          return [left + 4, right - 4].every((x) => e.contains(document.elementFromPoint(x, top + height / 2)));
        })
        """;
    assertWithMessage(selector)
        .that(browser.evaluate(script.formatted(selector)))
        .matches("\\[true(,true)*]");
  }
}
