package io.github.witnesskit.replay.jvm;

import io.github.witnesskit.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Prints values as the method {@code values()} of a harness. A method holds 64 KB, and a class
 * 65,535 constants of 64 KB each, so long lists go into several classes and long Strings in pieces.
 */
final class ValueTable {
  /** Each takes at most 13 bytes of code and 3 constants. */
  private static final int LITERALS_PER_CLASS = 2_000;

  /** A char takes at most 3 bytes in a class file. */
  private static final int CHARS_PER_LITERAL = 20_000;

  private ValueTable() {}

  /**
   * A short list is one array.
   *
   * <pre>{@code
   * private static Object[] values() {
   *   return new Object[] {
   *     42,
   *     "a",
   *   };
   * }
   * }</pre>
   */
  static String of(List<Value> values) {
    List<StringBuilder> parts = new ArrayList<>(List.of(new StringBuilder()));
    int literals = 0;
    for (Value value : values) {
      List<String> pieces = pieces(value);
      if (literals + pieces.size() > LITERALS_PER_CLASS) {
        parts.add(new StringBuilder());
        literals = 0;
      }
      literals += pieces.size();

      parts.get(parts.size() - 1).append("      ").append(joined(pieces)).append(",\n");
    }
    if (parts.size() == 1) {
      return "  private static Object[] values() {\n    return new Object[] {\n"
          + parts.get(0)
          + "    };\n  }\n";
    }
    return inClasses(parts);
  }

  /**
   * A long list is put together from classes.
   *
   * <pre>{@code
   * private static Object[] values() {
   *   Object[][] parts = {Part$0.VALUES, Part$1.VALUES};
   *   return java.util.Arrays.stream(parts).flatMap(java.util.Arrays::stream).toArray();
   * }
   *
   * private static final class Part$0 {
   *   static final Object[] VALUES = {42, "a"};
   * }
   * }</pre>
   */
  private static String inClasses(List<StringBuilder> parts) {
    StringBuilder out =
        new StringBuilder("  private static Object[] values() {\n    Object[][] parts = {\n");
    for (int i = 0; i < parts.size(); i++) {
      out.append("      Part$").append(i).append(".VALUES,\n");
    }
    out.append("    };\n")
        .append(
            "    return java.util.Arrays.stream(parts).flatMap(java.util.Arrays::stream).toArray();\n")
        .append("  }\n");
    for (int i = 0; i < parts.size(); i++) {
      out.append("\n  private static final class Part$").append(i).append(" {\n");
      out.append("    static final Object[] VALUES = {\n")
          .append(parts.get(i))
          .append("    };\n  }\n");
    }
    return out.toString();
  }

  /** One literal, or else {@code String.join("", "abc", "def")}. */
  private static String joined(List<String> pieces) {
    if (pieces.size() == 1) {
      return pieces.get(0);
    }
    return "String.join(\"\", " + String.join(", ", pieces) + ")";
  }

  private static List<String> pieces(Value value) {
    String text = value.text().orElse("");
    if (text.length() <= CHARS_PER_LITERAL) {
      return List.of(value.literal());
    }
    List<String> pieces = new ArrayList<>();
    for (int start = 0; start < text.length(); start += CHARS_PER_LITERAL) {
      int end = Math.min(start + CHARS_PER_LITERAL, text.length());
      pieces.add(Value.of(text.substring(start, end)).literal());
    }
    return pieces;
  }
}
