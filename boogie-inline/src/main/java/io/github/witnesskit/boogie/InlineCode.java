package io.github.witnesskit.boogie;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parsed format of {@code __SMACK_code} and its siblings: Boogie text with placeholders. It is
 * immutable, so parse it once and expand it from any thread.
 *
 * <pre>{@code
 * InlineCode.of("@f := $round.bvfloat(RTN, @f);")
 *     .expand(Argument.variable("ret", CType.FLOAT), Argument.variable("x", CType.FLOAT));
 * }</pre>
 *
 * <p>Each {@code @} takes the next argument, in Boogie's strings and comments too. There is no
 * escape: for a literal {@code @}, pass {@code text("@")}.
 *
 * <ul>
 *   <li>A plain {@code @} means the argument after C's default promotions, which turn narrow
 *       integers into {@code int} and {@code float} into {@code double}.
 *   <li>{@code @c}, {@code @b} and {@code @B} mean the argument itself, an integer of 8 bits;
 *       {@code @h} and {@code @H} one of 16 bits; {@code @f} a {@code float}.
 *   <li>{@code @i} and {@code @I} mean an integer of 32 bits, which may be a promoted one.
 *   <li>Any other character after {@code @} is text.
 * </ul>
 */
public final class InlineCode {
  private final String format;
  private final List<Placeholder> placeholders;
  private final Slot[] slots;

  /** The text before each slot, and after the last. */
  private final String[] texts;

  private InlineCode(String format) {
    this.format = format;
    placeholders = FormatParser.parse(format);
    slots = new Slot[placeholders.size()];
    texts = new String[slots.length + 1];
    int start = 0;
    for (int i = 0; i < slots.length; i++) {
      Placeholder placeholder = placeholders.get(i);
      slots[i] = new Slot(format, i + 1, placeholder);
      texts[i] = format.substring(start, placeholder.offset());
      start = placeholder.end();
    }
    texts[slots.length] = format.substring(start);
  }

  /**
   * Parses a format, given as the value of the C string without its terminator.
   *
   * @throws InlineCodeException if it is empty or contains a NUL character
   */
  public static InlineCode of(String format) {
    return new InlineCode(format);
  }

  /** The placeholders in order, one for each argument that an expansion takes. */
  public List<Placeholder> placeholders() {
    return placeholders;
  }

  /** Expands in {@link Encoding#INTEGER}. See {@link #expand(Encoding, Argument...)}. */
  public String expand(Argument... arguments) {
    return expand(Encoding.INTEGER, arguments);
  }

  /**
   * The format with each placeholder replaced by its argument. Inserted text is never scanned.
   *
   * @throws InlineCodeException if there are too few or too many arguments, one does not suit its
   *     format character, a constant or promoted value is assigned to, or the encoding has no exact
   *     literal for a floating constant
   */
  public String expand(Encoding encoding, Argument... arguments) {
    requireNonNull(encoding, "encoding");
    if (arguments.length != slots.length) {
      throw wrongCount(arguments.length);
    }
    // Most formats are this short, and a concatenation allocates once, at the exact size.
    return switch (slots.length) {
      case 0 -> format;
      case 1 -> texts[0] + fill(0, arguments, encoding) + texts[1];
      case 2 ->
          texts[0]
              + fill(0, arguments, encoding)
              + texts[1]
              + fill(1, arguments, encoding)
              + texts[2];
      case 3 ->
          texts[0]
              + fill(0, arguments, encoding)
              + texts[1]
              + fill(1, arguments, encoding)
              + texts[2]
              + fill(2, arguments, encoding)
              + texts[3];
      default -> expandMany(arguments, encoding);
    };
  }

  /** Pieces this short are copied faster into a char array than into a StringBuilder. */
  private String expandMany(Argument[] arguments, Encoding encoding) {
    char[] boogie = new char[format.length() + 4 * slots.length];
    int length = copy(texts[0], boogie, 0);
    for (int i = 0; i < slots.length; i++) {
      String inserted = fill(i, arguments, encoding);
      String text = texts[i + 1];
      int needed = length + inserted.length() + text.length();
      if (needed > boogie.length) {
        boogie = Arrays.copyOf(boogie, 2 * needed);
      }
      length = copy(text, boogie, copy(inserted, boogie, length));
    }
    return new String(boogie, 0, length);
  }

  /** Returns the end of the copy. */
  private static int copy(String piece, char[] target, int start) {
    piece.getChars(0, piece.length(), target, start);
    return start + piece.length();
  }

  private String fill(int index, Argument[] arguments, Encoding encoding) {
    return slots[index].fill(arguments[index], encoding);
  }

  private InlineCodeException wrongCount(int given) {
    boolean tooFew = given < slots.length;
    String reason =
        "too "
            + (tooFew ? "few" : "many")
            + " arguments: the format takes "
            + slots.length
            + ", but got "
            + given;
    return new InlineCodeException(
        reason, format, tooFew ? placeholders.get(given).offset() : format.length());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof InlineCode code && format.equals(code.format);
  }

  @Override
  public int hashCode() {
    return format.hashCode();
  }

  /** The format, as it was given. */
  @Override
  public String toString() {
    return format;
  }
}
