package io.github.witnesskit.viewer;

import static com.google.common.truth.Truth.assertThat;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.github.witnesskit.testing.Programs;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.io.StringReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A smoke test in headless Firefox, which speaks WebDriver BiDi on loopback without a driver. */
class FirefoxTest {
  /** No request in the background. */
  private static final String PREFERENCES =
      """
      user_pref("network.dns.disabled", true);
      user_pref("network.proxy.type", 0);
      user_pref("network.trr.mode", 5);
      user_pref("network.http.http3.enable", false);
      user_pref("network.captive-portal-service.enabled", false);
      user_pref("network.connectivity-service.enabled", false);
      user_pref("app.normandy.enabled", false);
      user_pref("browser.safebrowsing.update.enabled", false);
      user_pref("datareporting.policy.dataSubmissionEnabled", false);
      user_pref("extensions.update.enabled", false);
      user_pref("identity.fxaccounts.enabled", false);
      user_pref("media.gmp-manager.updateEnabled", false);
      """;

  private static final String USE =
      """
      (async () => {
        const seen = (selector) => {
          const e = document.querySelector(selector);
          const { x, y } = e.getBoundingClientRect();
          return e.contains(document.elementFromPoint(x + 3, y + 5)) && e.textContent;
        };
        const look = () => [".step.current .text", "mark", ".frame .function"].map(seen).join();
        const before = look();
        document.getElementById("failure").click();
        const after = look();
        history.back();
        await new Promise((done) => addEventListener("hashchange", done));
        return [before, after, look()].join("\\n");
      })()
      """;

  private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();

  @Test
  void thePageStepsAndGoesBack(@TempDir Path directory) throws Exception {
    Path program = Programs.require("firefox-esr", "firefox");
    Path page = directory.resolve("page.html");
    Samples.c(Samples.C_RUN, Samples.task(directory, "a.c", Samples.C)).writePage(page);
    Path profile = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "firefox");
    Files.writeString(profile.resolve("user.js"), PREFERENCES);
    Path log = directory.resolve("log");
    ProcessBuilder command =
        new ProcessBuilder(
            program.toString(),
            "--headless",
            "--no-remote",
            "--remote-debugging-port=0",
            "--profile",
            profile.toString());
    command.environment().put("HOME", profile.toString());
    Process firefox = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      WebSocket socket = connect(Processes.await(firefox, log, Pattern.compile("(ws://\\S+)\\n")));
      call(socket, "session.new", Map.of("capabilities", Map.of()));
      String tab =
          call(socket, "browsingContext.create", Map.of("type", "tab")).getString("context");
      call(
          socket,
          "browsingContext.navigate",
          Map.of("context", tab, "url", page.toUri() + "#step-2", "wait", "complete"));

      JsonObject used =
          call(
              socket,
              "script.evaluate",
              Map.of("expression", USE, "target", Map.of("context", tab), "awaitPromise", true));

      assertThat(used).doesNotContainKey("exceptionDetails");
      assertThat(used.getJsonObject("result").getString("value").lines().toList())
          .isEqualTo(
              List.of(
                  "call twice(),twice(n),main",
                  "an assertion fails,assert,main",
                  "call twice(),twice(n),main"));
    } finally {
      Processes.end(firefox);
    }
  }

  private WebSocket connect(String address) {
    WebSocket.Listener listener =
        new WebSocket.Listener() {
          private final StringBuilder text = new StringBuilder();

          @Override
          public CompletionStage<?> onText(WebSocket socket, CharSequence part, boolean last) {
            text.append(part);
            if (last) {
              answers.add(text.toString());
              text.setLength(0);
            }
            return WebSocket.Listener.super.onText(socket, part, last);
          }
        };
    return HttpClient.newBuilder()
        .proxy(HttpClient.Builder.NO_PROXY)
        .build()
        .newWebSocketBuilder()
        .buildAsync(URI.create(address + "/session"), listener)
        .join();
  }

  private JsonObject call(WebSocket socket, String method, Map<String, ?> parameters)
      throws InterruptedException {
    Map<String, ?> request = Map.of("id", 1, "method", method, "params", parameters);
    socket.sendText(Json.createObjectBuilder(request).build().toString(), true).join();
    String answer = answers.poll(Processes.PATIENCE.toSeconds(), SECONDS);
    assertThat(answer).contains("\"type\":\"success\"");
    return Json.createReader(new StringReader(answer)).readObject().getJsonObject("result");
  }
}
