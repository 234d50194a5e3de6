package io.github.witnesskit.boogie;

import java.util.Set;

/** Boogie's rules for names and operands. */
final class Syntax {
  /** SMACK's list, then {@code extends} and the rounding modes, which Boogie reserves too. */
  private static final Set<String> KEYWORDS =
      Set.of(
          """
          assert assume async axiom bool break call complete const div else ensures exists false
          finite forall free function goto havoc if implementation int invariant lambda mod
          modifies old par procedure real requires return returns then true type unique var where
          while yield
          extends RNA RNE RTN RTP RTZ roundNearestTiesToAway roundNearestTiesToEven
          roundTowardNegative roundTowardPositive roundTowardZero
          """
              .split("\\s+"));

  private Syntax() {}

  static boolean isNamePart(char c) {
    return (c < 0x80 && Character.isLetterOrDigit(c)) || "_.$#'`~^?".indexOf(c) >= 0;
  }

  /** The name, with {@code _} appended if it is a keyword. */
  static String name(String name) {
    if (name.isEmpty() || Character.isDigit(name.charAt(0)) || endOfName(name) < name.length()) {
      throw new IllegalArgumentException("not a Boogie identifier: \"" + name + "\"");
    }
    return KEYWORDS.contains(name) ? name + "_" : name;
  }

  /** The Boogie name of a linker symbol, with the replacements that SMACK makes. */
  static String symbol(String symbol) {
    StringBuilder name = new StringBuilder(symbol.replace('@', '.'));
    for (int i = 0; i < name.length(); i++) {
      if ("\1\\: ()[]{}<>|\"-;".indexOf(name.charAt(i)) >= 0) {
        name.setCharAt(i, '_');
      }
    }
    return name(name.toString());
  }

  /** The expression, in parentheses unless it plainly binds tighter than any operator. */
  static String operand(String expression) {
    if (expression.isBlank()) {
      throw new IllegalArgumentException("the expression is blank");
    }
    String text = expression.strip();
    if (text.indexOf("//", text.lastIndexOf('\n')) >= 0) {
      return "(" + text + "\n)"; // The comment must end before the format goes on.
    }
    return isPrimary(text) ? text : "(" + text + ")";
  }

  /** Whether the text is a name or number followed only by groups in brackets or parentheses. */
  private static boolean isPrimary(String text) {
    int depth = 0;
    for (int i = endOfName(text); i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '(' || c == '[') {
        depth++;
      } else if (depth == 0 || c == '"' || c == '/') {
        return false; // A string or comment may hide a bracket.
      } else if (c == ')' || c == ']') {
        depth--;
      }
    }
    return depth == 0;
  }

  private static int endOfName(String text) {
    int end = 0;
    while (end < text.length() && isNamePart(text.charAt(end))) {
      end++;
    }
    return end;
  }
}
