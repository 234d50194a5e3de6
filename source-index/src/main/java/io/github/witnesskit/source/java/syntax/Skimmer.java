package io.github.witnesskit.source.java.syntax;

import java.util.HashSet;
import java.util.Set;

/**
 * Finds a Java source's package, the names of its types and its depth of brackets without parsing
 * it. That picks the file to parse, and serves where it does not parse.
 */
final class Skimmer {
  private static final String TEXT_BLOCK = "\"\"\"";

  private static final Set<String> TYPE_KEYWORDS = Set.of("class", "interface", "enum", "record");

  private final String text;
  private final StringBuilder packageName = new StringBuilder();
  private final Set<String> typeNames = new HashSet<>();
  private final Set<String> references = new HashSet<>();
  private final BracketLevels levels = new BracketLevels();
  private int tokens;
  private int blanks;

  /** Whether the token at hand is between the word {@code package} and its semicolon. */
  private boolean inPackage;

  /** The last word of the statement at hand, with any {@code ::} after it. */
  private String previous = "";

  Skimmer(String text) {
    this.text = text;
    int at = 0;
    while (at < text.length()) {
      char c = text.charAt(at);
      int end = tokenEnd(at);
      boolean isVisible = c > ' ';
      if (isVisible) {
        tokens++;
      } else {
        blanks++;
      }
      if (Character.isJavaIdentifierPart(c)) {
        word(text.substring(at, end), at);
      } else if (isVisible && end == at + 1) {
        symbol(c, at);
      }
      at = end;
    }
  }

  private void word(String word, int at) {
    if (inPackage) {
      if (!packageName.isEmpty()) {
        packageName.append('.');
      }
      packageName.append(word);
    } else if (TYPE_KEYWORDS.contains(previous)) {
      typeNames.add(word);
    } else if (previous.endsWith("::")) {
      references.add(previous + word);
    }
    levels.word(word, at);
    inPackage |= word.equals("package");
    previous = word;
  }

  private void symbol(char c, int at) {
    levels.symbol(c, at);
    if (c == ';') {
      inPackage = false;
      previous = "";
    } else if (text.startsWith("::", at)) {
      previous += "::";
    }
  }

  /** Empty for the default package. */
  String packageName() {
    return packageName.toString();
  }

  /** The simple names of the types that it seems to declare, at any depth. */
  Set<String> typeNames() {
    return typeNames;
  }

  /** About how many tokens it has. */
  int tokens() {
    return tokens;
  }

  /** How many spaces and line ends stand between them. */
  int blanks() {
    return blanks;
  }

  /** Its method references, each with the last word before the colons, such as {@code Map::get}. */
  Set<String> references() {
    return references;
  }

  BracketLevels levels() {
    return levels;
  }

  /** The end of the word, comment, literal or single character that starts at an offset. */
  private int tokenEnd(int at) {
    char c = text.charAt(at);
    if (Character.isJavaIdentifierPart(c)) {
      return wordEnd(at);
    }
    return switch (c) {
      case '/' -> commentEnd(at);
      case '"' -> literalEnd(at, text.startsWith(TEXT_BLOCK, at) ? TEXT_BLOCK : "\"");
      case '\'' -> literalEnd(at, "'");
      default -> at + 1;
    };
  }

  private int wordEnd(int at) {
    int end = at + 1;
    while (end < text.length() && Character.isJavaIdentifierPart(text.charAt(end))) {
      end++;
    }
    return end;
  }

  /** A slash that starts no comment is a token of its own. */
  private int commentEnd(int at) {
    if (text.startsWith("/*", at)) {
      int close = text.indexOf("*/", at + 2);
      return close < 0 ? text.length() : close + 2;
    }
    int end = at + 1;
    if (text.startsWith("//", at)) {
      while (end < text.length() && !isLineEnd(end)) {
        end++;
      }
    }
    return end;
  }

  /** A literal that lacks its closing quote ends with its line, unless it is a text block. */
  private int literalEnd(int at, String quote) {
    boolean endsWithLine = !quote.equals(TEXT_BLOCK);
    int end = at + quote.length();
    while (end < text.length() && !text.startsWith(quote, end)) {
      if (endsWithLine && isLineEnd(end)) {
        break;
      }
      end += text.charAt(end) == '\\' ? 2 : 1;
    }
    return end + quote.length();
  }

  private boolean isLineEnd(int at) {
    return text.charAt(at) == '\n' || text.charAt(at) == '\r';
  }
}
