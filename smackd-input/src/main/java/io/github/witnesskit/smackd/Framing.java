package io.github.witnesskit.smackd;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.JsonParsers;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.io.Utf8;
import jakarta.json.stream.JsonParserFactory;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the trace in what SMACK printed. Banners and warnings can hold braces and even JSON, so the
 * trace is the first object that has one of its fields, or the one after the header.
 */
final class Framing {
  static final String HEADER = "smackd json";

  private static final String BANNER = "SMACK program verifier version ";
  private static final int LINE_START = 80;

  /** The lines that stand in place of the trace of an unknown result. */
  private static final Set<String> UNKNOWN_RESULT = Set.of("None", "null");

  private final JsonParserFactory parsers = JsonParsers.factory();
  private final BufferedReader in;
  private final String name;
  private final StringBuilder lineStart = new StringBuilder();
  private int line = 1;
  private int column;
  private int previous;
  private boolean afterHeader;
  private Optional<String> version = Optional.empty();

  /** What the text amounts to if no trace follows: an empty one, none, or else an error. */
  private @Nullable Json standIn;

  private InputException failure;

  Framing(InputStream source, String name) throws IOException {
    InputStream bounded = Limits.bound(source, Limits.TRACE_BYTES, name);
    in = new BufferedReader(new InputStreamReader(Utf8.withoutBom(bounded, name), UTF_8));
    this.name = name;
    failure =
        new InputException(
            Code.NO_TRACE,
            Place.of(name),
            "this holds no JSON; run SMACK with --json-file or --smackd");
  }

  /** The release of SMACK, if a banner before the trace names it. */
  Optional<String> version() {
    return version;
  }

  /**
   * The JSON before its first event, which starts an object or is the null of an unknown result.
   */
  Json find() throws IOException {
    while (true) {
      in.mark(Limits.TRACE_LOOKAHEAD_CHARS + 1);
      int c = in.read();
      if (c < 0) {
        break;
      }
      if (c == '{' && (lineStart.length() == 0 || keyFollows())) {
        Place brace = new Place(name, line, column + 1);
        in.reset();
        if (afterHeader || isTrace(brace)) {
          return new Json(parsers, in, brace, Limits.LINE_BYTES);
        }
      } else {
        pass(c);
      }
    }
    endLine();
    if (standIn == null) {
      throw failure;
    }
    return standIn;
  }

  /**
   * Looks at the object at the mark. If it is no trace, passes it, or its brace if it is broken.
   */
  private boolean isTrace(Place brace) throws IOException {
    boolean ownLine = lineStart.length() == 0;
    Json json = new Json(parsers, in, brace, Limits.TRACE_LOOKAHEAD_CHARS);
    long length = 1;
    boolean hasField = false;
    try {
      Shape shape = Shape.of(json);
      hasField = shape == Shape.TRACE;
      if (hasField) {
        json.next(); // Without a colon it may be quoted source, such as {"verifier", 1}.
        in.reset();
        return true;
      }
      length = json.length();
      if (ownLine) {
        remember(shape, brace);
      }
    } catch (InputException e) {
      // Going on after the brace would read the same text again for each brace in it.
      if (e.diagnostic().kind() == Code.LIMIT) {
        throw e;
      }
      if (ownLine || hasField) {
        fail(e);
      }
    }
    in.reset();
    for (; length > 0; length--) {
      pass(in.read());
    }
    return false;
  }

  /** Notes what an object on a line of its own means if no trace follows it. */
  private void remember(Shape shape, Place brace) {
    boolean nothingBetter = standIn == null && failure.diagnostic().kind() == Code.NO_TRACE;
    if (shape == Shape.EMPTY) {
      standIn = standIn("{}", brace);
    } else if (shape == Shape.REACH_REPORT) {
      fail(
          new InputException(
              Code.REACH_REPORT,
              brace,
              "this is a report of SMACK's reach tool, which lists unreachable code: no trace"));
    } else if (nothingBetter) {
      fail(
          new InputException(Code.NO_TRACE, brace, "this JSON has none of a SMACK trace's fields"));
    }
  }

  /** Spares the parser the braces of quoted source. It stays just after the marked brace. */
  private boolean keyFollows() throws IOException {
    int next = in.read();
    for (int blanks = 0; next >= 0 && next <= ' ' && blanks < LINE_START; blanks++) {
      next = in.read();
    }
    in.reset();
    in.read();
    return next == '"';
  }

  private void pass(int c) {
    boolean loneLineFeed = c == '\n' && previous != '\r';
    if (c == '\r' || loneLineFeed) {
      endLine();
      line++;
      column = 0;
    } else if (c != '\n') {
      column++;
      boolean indent = c <= ' ' && lineStart.length() == 0;
      if (!indent && lineStart.length() < LINE_START) {
        lineStart.append((char) c);
        afterHeader = false;
      }
    }
    previous = c;
  }

  private void endLine() {
    String text = lineStart.toString().strip();
    lineStart.setLength(0);
    if (text.equalsIgnoreCase(HEADER)) {
      afterHeader = true;
    } else if (text.startsWith(BANNER)) {
      version = Optional.of(text.substring(BANNER.length()).strip());
    } else if (UNKNOWN_RESULT.contains(text)) {
      boolean explained = standIn != null || failure.diagnostic().kind() == Code.REACH_REPORT;
      if (!explained) {
        standIn = standIn("null", new Place(name, line, 1));
      }
    }
  }

  private void fail(InputException cause) {
    failure = cause;
    standIn = null;
  }

  private Json standIn(String text, Place place) {
    return new Json(parsers, new StringReader(text), place, Limits.TRACE_LOOKAHEAD_CHARS);
  }
}
