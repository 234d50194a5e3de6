package io.github.witnesskit.replay.jvm.copy;

import io.github.witnesskit.replay.run.Script.Check;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Text for the copy of a source, at an offset of the original. Patches come in pairs around a piece
 * of the program, and nest as those pieces do.
 *
 * @param opens whether it goes before its piece
 * @param span the length of that piece
 * @param replaced how many characters it stands in for; their line ends stay
 * @param owner the probe that it belongs to, if any
 */
public record Patch(
    int offset,
    boolean opens,
    int span,
    Tier tier,
    int replaced,
    String text,
    @Nullable Check owner)
    implements Comparable<Patch> {
  /** The order of several patches around the same piece, from the outside in. */
  public enum Tier {
    /** The piece is a body, and the patch runs before any other of it. */
    OUTERMOST,
    /** The piece is a part of a branch, a call, a function or a {@code throw}. */
    PART,
    /** The piece is the condition of a loop. */
    TEST,
    BEFORE,
    AFTER,
    /** The piece is a loop, or a {@code break} that leaves it. */
    EXIT,
    EXIT_TEST,
    RETURN,
    ENTER,
    REWRITE
  }

  /** These comments enclose a condition and its number. Its own code has no control character. */
  private static final String BEGIN = "/*\1";

  private static final String END = "/*\2*/";

  /** The code of a condition, as a part of a patch's text that {@link #checkAt} finds again. */
  public static String marked(int condition, String code) {
    return BEGIN + condition + "*/" + code + END;
  }

  /** The probe or condition that a character of the text belongs to. */
  Optional<Check> checkAt(int index) {
    int begin = text.lastIndexOf(BEGIN, index);
    boolean isInCondition = begin >= 0 && text.indexOf(END, begin) >= index;
    if (owner == null || !isInCondition) {
      return Optional.ofNullable(owner);
    }
    int condition = Integer.parseInt(text, begin + BEGIN.length(), text.indexOf("*/", begin), 10);
    return Optional.of(new Check(owner.probe(), condition));
  }

  @Override
  public int compareTo(Patch other) {
    if (offset != other.offset) {
      return offset - other.offset;
    }
    if (opens != other.opens) {
      // In f();g(); the patch that closes f() comes before the one that opens g().
      return Boolean.compare(opens, other.opens);
    }
    int outerFirst = other.span - span;
    if (outerFirst == 0) {
      outerFirst = tier.compareTo(other.tier);
    }
    return opens ? outerFirst : -outerFirst;
  }
}
