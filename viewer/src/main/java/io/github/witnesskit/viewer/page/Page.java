package io.github.witnesskit.viewer.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.witnesskit.viewer.steps.Timeline;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;

/**
 * Writes a view as one HTML file. Text from the inputs occurs only in its block of JSON, and its
 * content security policy allows this style and this script and nothing else.
 */
public final class Page {
  private static final List<String> STYLES = List.of("page.css", "layout.css", "panes.css");

  /** They run as one script, in this order. */
  private static final List<String> SCRIPTS =
      List.of(
          "dom.js",
          "rows.js",
          "splitters.js",
          "run.js",
          "places.js",
          "filter.js",
          "syntax.js",
          "steps.js",
          "source.js",
          "state.js",
          "head.js",
          "stepping.js",
          "main.js");

  private static final String DATA = "{{data}}";

  private Page() {}

  /** Writes the page as UTF-8, and flushes the stream without closing it. */
  public static void write(Timeline timeline, OutputStream stream) throws IOException {
    String style = resources(STYLES);
    String script = resources(SCRIPTS);
    String page =
        resources(List.of("page.html"))
            .replace("{{style-hash}}", hash(style))
            .replace("{{script-hash}}", hash(script))
            .replace("{{style}}", style)
            .replace("{{script}}", script);
    int data = page.indexOf(DATA);
    Writer out = new OutputStreamWriter(stream, UTF_8);
    out.write(page.substring(0, data));
    new PageData(out).write(timeline);
    out.write(page.substring(data + DATA.length()));
    out.flush();
  }

  private static String resources(List<String> names) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String name : names) {
      try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name), name)) {
        text.append(new String(in.readAllBytes(), UTF_8));
      }
    }
    return text.toString();
  }

  private static String hash(String text) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return "sha256-" + Base64.getEncoder().encodeToString(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }
}
