package io.github.witnesskit.viewer;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.security.auth.module.UnixSystem;
import io.github.witnesskit.testing.Programs;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Headless Chromium, driven through chromedriver's WebDriver protocol on loopback. */
final class Browser {
  static final String ENTER = "\ue007";
  static final String ESCAPE = "\ue00c";
  static final String END = "\ue010";
  static final String LEFT = "\ue012";
  static final String UP = "\ue013";
  static final String RIGHT = "\ue014";
  static final String DOWN = "\ue015";

  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final Pattern STARTED = Pattern.compile("successfully on port (\\d+)\\.");

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final Process driver;
  private String address;

  /** Starts the browser, with its profile and the driver's log in a directory. */
  Browser(Path directory) throws Exception {
    Path chromium = Programs.require("chromium", "chromium-browser", "google-chrome");
    Path log = directory.resolve("chromedriver.log");
    driver =
        new ProcessBuilder(Programs.require("chromedriver").toString(), "--port=0")
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      address = "http://127.0.0.1:" + port(log) + "/session";
      Map<String, ?> wanted =
          Map.of(
              "goog:chromeOptions",
              Map.of("binary", chromium.toString(), "args", flags(directory.resolve("profile"))),
              "goog:loggingPrefs",
              Map.of("browser", "ALL"));
      JsonValue session = post("", Map.of("capabilities", Map.of("alwaysMatch", wanted)));
      address += "/" + session.asJsonObject().getString("sessionId");
    } catch (Exception | AssertionError e) {
      stopDriver();
      throw e;
    }
  }

  private static List<String> flags(Path profile) {
    List<String> flags =
        new ArrayList<>(
            List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--window-size=1200,900",
                "--user-data-dir=" + profile));
    if (new UnixSystem().getUid() == 0) {
      flags.add("--no-sandbox"); // Chromium does not start as root otherwise.
    }
    return flags;
  }

  private String port(Path log) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (driver.isAlive() && Instant.now().isBefore(deadline)) {
      Matcher started = STARTED.matcher(Files.readString(log));
      if (started.find()) {
        return started.group(1);
      }
      Thread.sleep(20);
    }
    throw new IOException("chromedriver did not start: " + Files.readString(log));
  }

  /** Loads a page afresh, even if only the fragment differs from the last one's. */
  void open(Path page, String fragment) throws Exception {
    post("/url", Map.of("url", "about:blank"));
    post("/url", Map.of("url", page.toUri() + fragment));
  }

  void resize(int width, int height) throws Exception {
    post("/window/rect", Map.of("width", width, "height", height));
  }

  /** Clicks with the mouse, and waits for the next frame, so that a link has had its effect. */
  void click(String selector) throws Exception {
    JsonObject found =
        post("/element", Map.of("using", "css selector", "value", selector)).asJsonObject();
    String id = ((JsonString) found.values().iterator().next()).getString();
    post("/element/" + id + "/click", Map.of());
    evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))");
  }

  void press(String keys) throws Exception {
    List<Map<String, String>> strokes = new ArrayList<>();
    for (int i = 0; i < keys.length(); i++) {
      strokes.add(Map.of("type", "keyDown", "value", keys.substring(i, i + 1)));
      strokes.add(Map.of("type", "keyUp", "value", keys.substring(i, i + 1)));
    }
    post(
        "/actions",
        Map.of("actions", List.of(Map.of("type", "key", "id", "keys", "actions", strokes))));
  }

  /** The value of a JavaScript expression, as text. */
  String evaluate(String expression) throws Exception {
    JsonValue value =
        post("/execute/sync", Map.of("script", "return " + expression, "args", List.of()));
    return value instanceof JsonString text ? text.getString() : value.toString();
  }

  /** The text of each element that matches and is displayed. */
  List<String> texts(String selector) throws Exception {
    String script =
        "return [...document.querySelectorAll(arguments[0])]"
            + ".filter(e => e.checkVisibility()).map(e => e.textContent)";
    return post("/execute/sync", Map.of("script", script, "args", List.of(selector)))
        .asJsonArray()
        .getValuesAs(JsonString::getString);
  }

  /** What the console got since the last call: errors of scripts, and refused requests. */
  List<JsonValue> console() throws Exception {
    return post("/se/log", Map.of("type", "browser")).asJsonArray();
  }

  void quit() throws Exception {
    try {
      send(HttpRequest.newBuilder(URI.create(address)).DELETE());
    } finally {
      stopDriver();
    }
  }

  private void stopDriver() throws InterruptedException {
    driver.descendants().forEach(ProcessHandle::destroyForcibly);
    driver.destroyForcibly().waitFor();
  }

  private JsonValue post(String command, Map<String, ?> body) throws Exception {
    String json = Json.createObjectBuilder(body).build().toString();
    return send(
        HttpRequest.newBuilder(URI.create(address + command))
            .POST(HttpRequest.BodyPublishers.ofString(json)));
  }

  private JsonValue send(HttpRequest.Builder request) throws Exception {
    HttpResponse<String> response =
        http.send(request.timeout(PATIENCE).build(), HttpResponse.BodyHandlers.ofString(UTF_8));
    assertWithMessage(response.body()).that(response.statusCode()).isEqualTo(200);
    return Json.createReader(new StringReader(response.body())).readObject().get("value");
  }
}
