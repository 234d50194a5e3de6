package io.github.witnesskit.boogie;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Finds a format's placeholders, and reads just enough Boogie to see which are assigned to. */
final class FormatParser {
  private static final CType[] TYPES = CType.values();

  private final String format;
  private final BitSet targets = new BitSet();

  /** The offsets of the placeholders that are targets if {@code :=} comes next. */
  private final List<Integer> candidates = new ArrayList<>();

  private boolean inHavoc;
  private int brackets;

  private FormatParser(String format) {
    this.format = format;
  }

  static List<Placeholder> parse(String format) {
    if (format.isEmpty()) {
      throw new InlineCodeException("the format is empty", format, 0);
    }
    int nul = format.indexOf('\0');
    if (nul >= 0) {
      throw new InlineCodeException("the format contains a NUL character", format, nul);
    }
    FormatParser parser = new FormatParser(format);
    int position = 0;
    while (position < format.length()) {
      position = parser.token(position);
    }
    List<Placeholder> placeholders = new ArrayList<>();
    for (int at = format.indexOf('@'); at >= 0; at = format.indexOf('@', at + 1)) {
      placeholders.add(new Placeholder(at, parser.typeAt(at), parser.targets.get(at)));
    }
    return List.copyOf(placeholders);
  }

  private Optional<CType> typeAt(int at) {
    for (CType type : TYPES) {
      if (type.placeholder.length() == 2 && format.startsWith(type.placeholder, at)) {
        return Optional.of(type);
      }
    }
    return Optional.empty();
  }

  /** Reads one token and returns its end. */
  private int token(int start) {
    char c = format.charAt(start);
    if (isWordPart(c)) {
      return word(start);
    } else if (c == '"') {
      return string(start);
    } else if (format.startsWith("/*", start)) {
      return blockComment(start);
    } else if (format.startsWith("//", start)) {
      int end = format.indexOf('\n', start);
      return end < 0 ? format.length() : end;
    } else if (c == '[') {
      brackets++;
    } else if (c == ']') {
      brackets = Math.max(0, brackets - 1);
    } else if (brackets == 0 && c != ',' && !Character.isWhitespace(c)) {
      // Within brackets := updates a map, and what stands before it is an index.
      if (format.startsWith(":=", start)) {
        candidates.forEach(targets::set);
      }
      candidates.clear();
      inHavoc = false;
    }
    return start + 1;
  }

  /** A placeholder that is glued to other text only builds a name, as in {@code $M.@}. */
  private int word(int start) {
    int end = start;
    while (end < format.length() && isWordPart(format.charAt(end))) {
      end++;
    }
    if (format.charAt(start) != '@') {
      inHavoc |= format.substring(start, end).equals("havoc");
    } else if (brackets == 0 && end - start == (typeAt(start).isPresent() ? 2 : 1)) {
      candidates.add(start);
      if (inHavoc) {
        targets.set(start);
      }
    }
    return end;
  }

  private int string(int start) {
    int end = start + 1;
    while (end < format.length() && format.charAt(end) != '"') {
      end += format.startsWith("\\\"", end) ? 2 : 1;
    }
    return end + 1;
  }

  /** Boogie's comments nest. */
  private int blockComment(int start) {
    int end = start + 2;
    int depth = 1;
    while (depth > 0 && end < format.length()) {
      int change = format.startsWith("/*", end) ? 1 : format.startsWith("*/", end) ? -1 : 0;
      depth += change;
      end += change == 0 ? 1 : 2;
    }
    return end;
  }

  private static boolean isWordPart(char c) {
    return c == '@' || Syntax.isNamePart(c);
  }
}
