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
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Headless Chromium, driven through chromedriver's WebDriver protocol on loopback. */
final class Browser implements AutoCloseable {
  static final String ENTER = "\ue007";
  static final String ESCAPE = "\ue00c";
  static final String TAB = "\ue004";
  static final String END = "\ue010";
  static final String LEFT = "\ue012";
  static final String UP = "\ue013";
  static final String RIGHT = "\ue014";
  static final String DOWN = "\ue015";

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
      address = "http://127.0.0.1:" + Processes.await(driver, log, STARTED) + "/session";
      Map<String, ?> wanted =
          Map.of(
              "goog:chromeOptions",
              Map.of("binary", chromium.toString(), "args", flags(directory.resolve("profile"))),
              "goog:loggingPrefs",
              Map.of("browser", "ALL"));
      JsonValue session = post("", Map.of("capabilities", Map.of("alwaysMatch", wanted)));
      address += "/" + session.asJsonObject().getString("sessionId");
    } catch (Exception | AssertionError e) {
      Processes.end(driver);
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
                "--user-data-dir=" + profile));
    if (new UnixSystem().getUid() == 0) {
      flags.add("--no-sandbox"); // Chromium does not start as root otherwise.
    }
    return flags;
  }

  /** Loads a page afresh, even if only the fragment differs from the last one's. */
  void open(Path page, String fragment) throws Exception {
    post("/url", Map.of("url", "about:blank"));
    post("/url", Map.of("url", page.toUri() + fragment));
  }

  /** Sets the size of the page itself, which can be less than a window's. */
  void resize(int width, int height) throws Exception {
    devTools(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    settle();
  }

  JsonValue devTools(String command, Map<String, ?> parameters) throws Exception {
    return post("/goog/cdp/execute", Map.of("cmd", command, "params", parameters));
  }

  /** Waits for the next frame, so that scrolling and resizing have had their effect. */
  void settle() throws Exception {
    evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))");
  }

  void back() throws Exception {
    post("/back", Map.of());
    settle();
  }

  void click(String selector) throws Exception {
    String id = ((JsonString) find(selector).values().iterator().next()).getString();
    post("/element/" + id + "/click", Map.of());
    settle();
  }

  /** Presses the mouse on an element, so far right of its middle, and lets go some way off. */
  void drag(String selector, int fromX, int right, int down) throws Exception {
    List<Map<String, ?>> moves =
        List.of(
            Map.of("type", "pointerMove", "origin", find(selector), "x", fromX, "y", 0),
            Map.of("type", "pointerDown", "button", 0),
            Map.of("type", "pointerMove", "origin", "pointer", "x", right, "y", down),
            Map.of("type", "pointerUp", "button", 0));
    post(
        "/actions",
        Map.of("actions", List.of(Map.of("type", "pointer", "id", "mouse", "actions", moves))));
    settle();
  }

  private JsonObject find(String selector) throws Exception {
    return post("/element", Map.of("using", "css selector", "value", selector)).asJsonObject();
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

  @Override
  public void close() throws IOException {
    try {
      send(HttpRequest.newBuilder(URI.create(address)).DELETE());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      Processes.end(driver);
    }
  }

  private JsonValue post(String command, Map<String, ?> body) throws Exception {
    String json = Json.createObjectBuilder(body).build().toString();
    return send(
        HttpRequest.newBuilder(URI.create(address + command))
            .POST(HttpRequest.BodyPublishers.ofString(json)));
  }

  private JsonValue send(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpResponse<String> response =
        http.send(
            request.timeout(Processes.PATIENCE).build(), HttpResponse.BodyHandlers.ofString(UTF_8));
    assertWithMessage(response.body()).that(response.statusCode()).isEqualTo(200);
    return Json.createReader(new StringReader(response.body())).readObject().get("value");
  }
}
