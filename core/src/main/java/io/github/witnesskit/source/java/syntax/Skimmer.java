package io.github.witnesskit.source.java.syntax;

import java.util.HashSet;
import java.util.Set;

/**
 * Finds a Java source's package, the names of its types and its depth of brackets without parsing
 * it. That picks the file to parse, and serves where it does not parse.
 */
final class Skimmer {
  private static final Set<String> TYPE_KEYWORDS = Set.of("class", "interface", "enum", "record");

  private final String text;
  private final StringBuilder packageName = new StringBuilder();
  private final Set<String> typeNames = new HashSet<>();
  private final Set<String> references = new HashSet<>();
  private final BracketLevels levels = new BracketLevels();
  private int tokens;

  Skimmer(String text) {
    this.text = text;
    boolean inPackage = false;
    String previous = "";
    for (int at = 0, end; at < text.length(); at = end) {
      char c = text.charAt(at);
      end = tokenEnd(at);
      tokens += c > ' ' ? 1 : 0;
      if (Character.isJavaIdentifierPart(c)) {
        String word = text.substring(at, end);
        if (inPackage) {
          packageName.append(packageName.isEmpty() ? "" : ".").append(word);
        } else if (TYPE_KEYWORDS.contains(previous)) {
          typeNames.add(word);
        } else if (previous.endsWith("::")) {
          references.add(previous + word);
        }
        levels.word(word, at);
        inPackage |= word.equals("package");
        previous = word;
      } else if (c > ' ' && end == at + 1) {
        levels.symbol(c, at);
        inPackage &= c != ';';
        previous = c == ';' ? "" : text.startsWith("::", at) ? previous + "::" : previous;
      }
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

  /** Its method references, each with the last word before the colons, such as {@code Map::get}. */
  Set<String> references() {
    return references;
  }

  BracketLevels levels() {
    return levels;
  }

  private int tokenEnd(int at) {
    char c = text.charAt(at);
    int end = at + 1;
    if (Character.isJavaIdentifierPart(c)) {
      while (end < text.length() && Character.isJavaIdentifierPart(text.charAt(end))) {
        end++;
      }
    } else if (c == '/' && text.startsWith("*", end)) {
      int close = text.indexOf("*/", at + 2);
      end = close < 0 ? text.length() : close + 2;
    } else if (c == '/' && text.startsWith("/", end)) {
      while (end < text.length() && !isLineEnd(end)) {
        end++;
      }
    } else if (c == '"' || c == '\'') {
      String quote = text.startsWith("\"\"\"", at) ? "\"\"\"" : String.valueOf(c);
      end = at + quote.length();
      while (end < text.length()
          && !text.startsWith(quote, end)
          && (quote.length() > 1 || !isLineEnd(end))) {
        end += text.charAt(end) == '\\' ? 2 : 1;
      }
      end += quote.length();
    }
    return end;
  }

  private boolean isLineEnd(int at) {
    return text.charAt(at) == '\n' || text.charAt(at) == '\r';
  }
}
