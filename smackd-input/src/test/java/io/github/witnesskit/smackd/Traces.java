package io.github.witnesskit.smackd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.github.witnesskit.InputException;
import io.github.witnesskit.text.Printable;
import java.io.ByteArrayInputStream;
import java.io.InputStream;

/** Builds traces for tests. */
final class Traces {
  private Traces() {}

  static InputStream stream(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8));
  }

  static SmackTrace read(String text) throws InputException {
    return SmackTrace.read(stream(text), "t");
  }

  /**
   * A failed run. Each line is "thread file:line:column description", and the first is failsAt. The
   * file LIB is SMACK's smack.c, and ND is short for the result of a nondet function.
   */
  static SmackTrace failed(String lines) throws InputException {
    String failsAt = lines.lines().findFirst().orElseThrow();
    return read(
        "{\"passed?\": false, \"failsAt\": "
            + (failsAt.equals("null") ? failsAt : step(failsAt))
            + lines
                .lines()
                .skip(1)
                .map(Traces::step)
                .collect(joining(", ", ", \"traces\": [", "]}")));
  }

  private static String step(String line) {
    String[] parts = (line + " ").replace("ND_", "smack:ext:__VERIFIER_nondet_").split("[ :]", 5);
    return "{\"threadid\": \"%s\", \"file\": %s, \"line\": \"%s\", \"column\": %s, \"description\": %s}"
        .formatted(
            parts[0],
            Printable.json(parts[1].replace("LIB", "x/share/smack/lib/smack.c")),
            parts[2],
            parts[3],
            Printable.json(parts[4].strip()));
  }
}
