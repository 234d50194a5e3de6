package io.github.witnesskit.testing;

import java.util.List;
import java.util.Random;

/** Seeded data for property tests, rich in what trips escapers and parsers. */
public final class Arbitrary {
  private static final List<String> TRAPS =
      List.of(
          "\"",
          "'",
          "\\",
          "\\u",
          "\\u0022",
          "\\n",
          "\n",
          "\r",
          "\t",
          "\0",
          " ",
          ";",
          "null",
          "Double.NaN",
          "= 5",
          "\")",
          "(\"",
          "<",
          ">",
          "&",
          "]]>",
          "</script>",
          "@",
          "@@@",
          "#",
          ": ",
          "- ",
          "{",
          "}",
          ",",
          "/*",
          "*/",
          "//",
          "é",
          "😀",
          "\u007f",
          "\u0085",
          "\u2028",
          "\ufeff",
          "\uffff",
          "\ud800",
          "\udc00");
  private static final List<Object> EXTREMES =
      List.of(
          Byte.MIN_VALUE,
          Short.MIN_VALUE,
          Integer.MIN_VALUE,
          Integer.MAX_VALUE,
          Long.MIN_VALUE,
          Long.MAX_VALUE,
          0L,
          '\n',
          '\r',
          '\'',
          '"',
          '\\',
          '\0',
          '\uffff',
          Float.NaN,
          Float.MIN_VALUE,
          Float.MAX_VALUE,
          Float.POSITIVE_INFINITY,
          Float.NEGATIVE_INFINITY,
          -0.0f,
          0.1f,
          Double.NaN,
          Double.MIN_VALUE,
          Double.MAX_VALUE,
          Double.POSITIVE_INFINITY,
          Double.NEGATIVE_INFINITY,
          -0.0,
          0.0,
          1e10,
          "",
          "null",
          "Double.NaN");

  private final Random random;

  public Arbitrary(long seed) {
    random = new Random(seed);
  }

  /** A number from zero up to, but without, the bound. */
  public int below(int bound) {
    return random.nextInt(bound);
  }

  public boolean oneIn(int cases) {
    return below(cases) == 0;
  }

  public boolean truth() {
    return random.nextBoolean();
  }

  public <T> T oneOf(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  /** A short string that may hold any UTF-16 unit, lone surrogates too. */
  public String text() {
    StringBuilder text = new StringBuilder();
    for (int parts = below(8); parts > 0; parts--) {
      switch (below(4)) {
        case 0 -> text.append((char) below(0x10000));
        case 1 -> text.append((char) below(0x80));
        default -> text.append(oneOf(TRAPS));
      }
    }
    return text.toString();
  }

  /** A value as an event file spells it. */
  public record TypedText(String type, String text) {}

  public TypedText typedText() {
    Object value = javaValue();
    return value instanceof Character c
        ? new TypedText("char", Integer.toString(c))
        : new TypedText(
            value instanceof Integer ? "int" : value.getClass().getSimpleName(), value.toString());
  }

  /** A boxed primitive or a string. */
  public Object javaValue() {
    return switch (below(11)) {
      case 0 -> random.nextBoolean();
      case 1 -> (byte) random.nextInt();
      case 2 -> (short) random.nextInt();
      case 3 -> (char) below(random.nextBoolean() ? 0x80 : 0x10000);
      case 4 -> random.nextInt() >> below(32);
      case 5 -> random.nextLong() >> below(64);
      case 6 -> Float.intBitsToFloat(random.nextInt());
      case 7 -> Double.longBitsToDouble(random.nextLong());
      case 8 -> oneOf(EXTREMES);
      default -> text();
    };
  }
}
