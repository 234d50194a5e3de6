package io.github.witnesskit.source.java.syntax;

import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceText;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A Java source after its Unicode escapes are resolved, which comes before all parsing, with the
 * way back to the raw text. JavaParser's own mapping is off by one after two backslashes and a u.
 */
final class Unescaped {
  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:\\\\|u++(\\p{XDigit}{4}))");

  private final SourceText raw;
  private final SourceText resolved;

  /** From each of these offsets on, the raw text is longer by so much. */
  private final NavigableMap<Integer, Integer> shifts = new TreeMap<>();

  Unescaped(SourceText raw) {
    this.raw = raw;
    String text = raw.content();
    StringBuilder out = new StringBuilder();
    int copied = 0;
    if (text.contains("\\u")) {
      for (Matcher escape = ESCAPE.matcher(text); escape.find(); ) {
        if (escape.group(1) != null) {
          out.append(text, copied, escape.start())
              .append((char) Integer.parseInt(escape.group(1), 16));
          copied = escape.end();
          shifts.put(out.length(), copied - out.length());
        }
      }
    }
    resolved =
        copied == 0 ? raw : new SourceText(out.append(text, copied, text.length()).toString());
  }

  String content() {
    return resolved.content();
  }

  /** The raw place of a position of JavaParser's, whose columns count UTF-16 units. */
  Position position(com.github.javaparser.Position parsed) {
    return position(resolved.lineStart(parsed.line) + parsed.column - 1);
  }

  /** The raw place just after the character at a position of JavaParser's. */
  Position after(com.github.javaparser.Position parsed) {
    return position(resolved.lineStart(parsed.line) + parsed.column);
  }

  /** The raw place of an offset into {@link #content}. */
  Position position(int offset) {
    Map.Entry<Integer, Integer> shift = shifts.isEmpty() ? null : shifts.floorEntry(offset);
    if (shift == null) {
      return raw.position(offset);
    }
    return raw.position(offset + shift.getValue());
  }
}
