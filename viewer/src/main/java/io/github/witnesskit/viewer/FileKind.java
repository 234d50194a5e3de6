package io.github.witnesskit.viewer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a file holds, told by the first of its words that only one kind of file has. */
enum FileKind {
  /** Gzip's signature stands for a witness too, as nothing else is read zipped. */
  WITNESS(
      "\\A\\x1f\\x8b|<(?:\\w++:)?graphml|\\b(?:entry_type|format_version|waypoint)[\"']?\\s*+:"),
  /** An event counts from the start of its line, where its value may come before its kind. */
  EVENTS("(?:^[ \\t]*+\\{.*?)?\"kind\"\\s*+:"),
  /** SMACK prints {@code null} or {@code None} when it has no verdict. */
  TRACE("^smackd json|\"(?:passed\\?|traces|failsAt|threadid)\"\\s*+:|^(?:null|None)$(?=\\s*+\\z)");

  /** Compilers' warnings may come first, so much more than a line is looked at. */
  private static final int START_BYTES = 1 << 20;

  private final String sign;

  FileKind(String sign) {
    this.sign = sign;
  }

  /**
   * Looks at the start of a stream that supports marks, and leaves its position as it was.
   *
   * @throws InputException if it shows no sign of any kind
   */
  static FileKind of(InputStream in, String name) throws IOException {
    in.mark(START_BYTES);
    String start = new String(in.readNBytes(START_BYTES), ISO_8859_1);
    in.reset();
    String signs = "(?<witness>" + WITNESS.sign + ")|(?<events>" + EVENTS.sign + ")|" + TRACE.sign;
    Matcher found =
        Pattern.compile(signs, Pattern.MULTILINE | Pattern.CASE_INSENSITIVE).matcher(start);
    if (found.find()) {
      if (found.group("witness") != null) {
        return WITNESS;
      }
      return found.group("events") != null ? EVENTS : TRACE;
    }
    throw new InputException(
        Code.UNKNOWN_FORMAT,
        Place.of(name),
        start.isBlank()
            ? "the file is empty"
            : "the file is no witness, SMACK trace or event file");
  }
}
