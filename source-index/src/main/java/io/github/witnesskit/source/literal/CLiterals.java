package io.github.witnesskit.source.literal;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and prints C's numbers and character constants. A {@code LONG} is a {@code long long}. */
public final class CLiterals {
  private static final int ASCII_END = 128;

  private CLiterals() {}

  /**
   * The value of one literal with its sign, in the literal's own type. Empty if the text is none,
   * or if its value depends on the compiler.
   */
  public static Optional<Literal> parse(String text) {
    if (text.startsWith("'")) {
      return character(text).map(c -> Literal.ofBits(ValueType.INT, c));
    }
    String word = text.toLowerCase(Locale.ROOT);
    Optional<Numeral> integer = Numeral.of(word);
    if (integer.isPresent()) {
      return typed(integer.get());
    }
    boolean isOnlyJava = word.endsWith("d") || Forms.INTEGER_WITH_F.matcher(word).matches();
    return isOnlyJava ? Optional.empty() : Numeral.floating(word);
  }

  /** A finite number as source code: {@code -3}, {@code 4026531840U}, {@code 7LL}, {@code 0.1f}. */
  public static String print(Literal value) {
    return switch (value.type()) {
      case BOOLEAN, CHAR -> Long.toString(value.bits());
      case LONG -> value.bits() + "LL";
      default -> JavaLiterals.print(value);
    };
  }

  /** Above ASCII, the value of a character constant depends on the compiler. */
  private static Optional<Character> character(String text) {
    Matcher hex = Forms.HEX_ESCAPE.matcher(text);
    if (hex.matches()) {
      return Optional.of((char) Integer.parseInt(hex.group(1), 16));
    }
    return switch (text) {
      case "'\\a'" -> Optional.of('\007');
      case "'\\v'" -> Optional.of('\013');
      case "'\\?'" -> Optional.of('?');
      default -> Quotes.character(text).filter(c -> c < ASCII_END);
    };
  }

  private static Optional<Literal> typed(Numeral numeral) {
    if (!numeral.isDecimal() && numeral.bitLength() >= Integer.SIZE) {
      // -0x80000000 may be unsigned, and then wraps at a width that depends on the data model.
      if (numeral.isNegative()) {
        return Optional.empty();
      }
      // 0x80000000 becomes unsigned before it becomes wider.
      if (!numeral.hasSuffixL() && numeral.bitLength() == Integer.SIZE) {
        return numeral.inFirstOf(ValueType.UNSIGNED_INT);
      }
    }
    ValueType narrow = numeral.hasSuffixU() ? ValueType.UNSIGNED_INT : ValueType.INT;
    ValueType wide = numeral.hasSuffixU() ? ValueType.UNSIGNED_LONG : ValueType.LONG;
    return numeral.inFirstOf(numeral.hasSuffixL() ? wide : narrow, wide, ValueType.UNSIGNED_LONG);
  }

  /** Loaded only when a literal is read. */
  private static final class Forms {
    static final Pattern HEX_ESCAPE = Pattern.compile("'\\\\x0*([0-7]?\\p{XDigit})'");
    static final Pattern INTEGER_WITH_F = Pattern.compile("-?+\\d++f");
  }
}
