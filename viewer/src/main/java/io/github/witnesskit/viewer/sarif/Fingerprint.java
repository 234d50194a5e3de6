package io.github.witnesskit.viewer.sarif;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.viewer.steps.SourceSpot;
import io.github.witnesskit.viewer.steps.ViewStep;
import java.util.UUID;

/**
 * Tells a result from others, and stays the same when its line moves or is indented anew. It is a
 * hash of the rule, the file's name, the function and the line's text, and then which of the file's
 * lines with that text it is: {@code 5d41402a-bc4b-3a76-b971-9d911017c592:1}.
 */
final class Fingerprint {
  private Fingerprint() {}

  static String of(String rule, ViewStep step) {
    SourceSpot spot = step.spot();
    String code = "";
    int occurrence = 1;
    if (spot.text != null) {
      code = codeOf(spot.text, spot.place.line());
      for (int line = 1; line < spot.place.line(); line++) {
        if (codeOf(spot.text, line).equals(code)) {
          occurrence++;
        }
      }
    }
    // The directory may be that of one checkout.
    String fileName = spot.place.file().replaceFirst("(?s).*[/\\\\]", "");
    String identity = String.join("\n", rule, fileName, step.frame().function(), code);
    return UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)) + ":" + occurrence;
  }

  private static String codeOf(SourceText text, int line) {
    return text.content().substring(text.lineStart(line), text.lineEnd(line)).strip();
  }
}
