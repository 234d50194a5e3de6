package io.github.witnesskit.replay.c.expansion;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.replay.c.expansion.Expansion.Aside;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.c.lex.CLexer;
import io.github.witnesskit.source.c.lex.CLexer.Kind;
import io.github.witnesskit.source.c.read.Unit;
import io.github.witnesskit.task.TaskSources;
import io.github.witnesskit.text.ByteOrderMark;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Marks that tell, after preprocessing, where a token came from. The mark {@code @`0.42@} stands
 * for offset 42 of the first file, and {@code @`7(x > N)`@} is aside 7. They are made of characters
 * that C does not use and have no blanks, so a macro passes them on like any other token, and a
 * string that it makes of them is as it should be once they are taken out.
 */
public final class Marks {
  /** A character of the task, by the index of its file. */
  record Mark(int file, int offset) {}

  private static final Pattern MARK =
      Pattern.compile(
          "@\\s*`\\s*(?:(\\d{1,9})\\.(\\d{1,9})|(\\d{1,9})\\s*\\((.*?)\\)\\s*`)\\s*@",
          Pattern.DOTALL);

  /** The preprocessed text without marks, one char for each byte. */
  final String text;

  /** By the offset of the token that they stand before, the outermost first. */
  final NavigableMap<Integer, List<Mark>> marks = new TreeMap<>();

  /** What each has become, once for each time that it appears. */
  final Map<Integer, List<String>> asides = new HashMap<>();

  /** Takes the marks out of a preprocessor's output. */
  Marks(byte[] preprocessed) {
    String marked = new String(preprocessed, ISO_8859_1);
    StringBuilder plain = new StringBuilder(marked.length());
    Matcher mark = MARK.matcher(marked);
    List<Mark> pending = new ArrayList<>();
    int copied = 0;
    for (CLexer lexer = new CLexer(marked); lexer.next(); ) {
      if (lexer.start() < copied) {
        continue;
      }
      plain.append(marked, copied, lexer.start());
      if (lexer.symbol() == '@' && mark.region(lexer.start(), marked.length()).lookingAt()) {
        take(mark, pending);
        plain.append(' ');
        copied = mark.end();
        continue;
      }
      if (!pending.isEmpty() && lexer.kind() != Kind.DIRECTIVE) {
        marks.put(plain.length(), List.copyOf(pending));
        pending.clear();
      }
      copied = lexer.end();
      if (lexer.kind() == Kind.STRING) {
        plain.append(MARK.matcher(marked.substring(lexer.start(), copied)).replaceAll(""));
      } else {
        plain.append(marked, lexer.start(), copied);
      }
    }
    text = plain.append('\n').toString();
  }

  private void take(Matcher mark, List<Mark> pending) {
    if (mark.group(1) != null) {
      pending.add(new Mark(Integer.parseInt(mark.group(1)), Integer.parseInt(mark.group(2))));
    } else {
      asides
          .computeIfAbsent(Integer.parseInt(mark.group(3)), number -> new ArrayList<>(1))
          .add(mark.group(4));
    }
  }

  /**
   * A file's bytes with a mark before each construct. Each line keeps its number. In the first
   * file, <code>{ f(); }</code> at offset 9 becomes <code>&#64;`0.9&#64;{ &#64;`0.11&#64;f(); }
   * </code>.
   */
  public static byte[] insert(CTaskIndex index, SourceFile file, List<Aside> asides)
      throws InputException {
    int number = index.sources().files().indexOf(file);
    Unit unit = index.unit(file);
    String text = TaskSources.textOf(file).content();
    if (text.contains("@`")) {
      throw new InputException(
          Code.UNSUPPORTED, Place.of(file.name()), "replay cannot run a source that holds @`");
    }
    NavigableMap<Integer, StringBuilder> insertions = new TreeMap<>();
    for (int offset : offsets(unit, text)) {
      insertions.put(offset, new StringBuilder("@`" + number + "." + offset + "@"));
    }
    for (Aside aside : asides) {
      insertions
          .computeIfAbsent(
              aside.offset(), offset -> new StringBuilder(offset == text.length() ? "\n\n" : ""))
          .append("@`" + aside.number() + "(" + aside.text() + ")`@");
    }
    for (Construct.Call use : unit.possibleMacros().values()) {
      // A mark cannot be pasted to another token.
      if (unit.names().pastesTokens(use.callee().orElse(""), use.startOffset())) {
        insertions
            .subMap(use.startOffset() + 1, Math.max(use.startOffset() + 1, use.endOffset()))
            .clear();
      }
    }
    return splice(TaskSources.bytesOf(file), text, insertions);
  }

  /** By their offsets, those of the possible macros that are not in the arguments of another. */
  static NavigableMap<Integer, Construct.Call> outermostMacros(Unit unit) {
    NavigableMap<Integer, Construct.Call> outermost = new TreeMap<>();
    int end = 0;
    for (Construct.Call use : new TreeMap<>(unit.possibleMacros()).values()) {
      if (use.startOffset() >= end) {
        outermost.put(use.startOffset(), use);
        end = use.endOffset();
      }
    }
    return outermost;
  }

  private static List<Integer> offsets(Unit unit, String text) {
    Outline outline = unit.outline();
    List<Integer> offsets = new ArrayList<>();
    for (List<? extends Construct> kind :
        List.of(
            outline.statements().all(), outline.fullExpressions().all(), outline.calls().all())) {
      kind.forEach(construct -> offsets.add(construct.startOffset()));
    }
    outline.branches().all().forEach(branch -> offsets.add(branch.anchor().offset()));
    outline.functions().all().forEach(function -> offsets.add(function.body().start().offset()));
    for (Construct.Statement statement : outline.statements().all()) {
      int last = statement.endOffset() - 1;
      if (statement.form() == Construct.Statement.Form.BLOCK && text.startsWith("}", last)) {
        offsets.add(last);
      }
    }
    offsets.addAll(outermostMacros(unit).keySet());
    return offsets;
  }

  /** However the other bytes are decoded, the k-th ASCII character is the k-th ASCII byte. */
  private static byte[] splice(byte[] bytes, String text, Map<Integer, StringBuilder> insertions) {
    ByteArrayOutputStream out = new ByteArrayOutputStream(2 * bytes.length);
    int copied = ByteOrderMark.lengthIn(bytes);
    int at = copied;
    int offset = 0;
    for (Map.Entry<Integer, StringBuilder> insertion : insertions.entrySet()) {
      for (; offset < insertion.getKey(); offset++) {
        if (isAscii(text.charAt(offset))) {
          at = nextAscii(bytes, at) + 1;
        }
      }
      if (offset == text.length()) {
        at = bytes.length;
      } else if (isAscii(text.charAt(offset))) {
        at = nextAscii(bytes, at);
      }
      out.write(bytes, copied, at - copied);
      out.writeBytes(insertion.getValue().toString().getBytes(ISO_8859_1));
      copied = at;
    }
    out.write(bytes, copied, bytes.length - copied);
    return out.toByteArray();
  }

  private static boolean isAscii(char character) {
    return character < 0x80;
  }

  private static int nextAscii(byte[] bytes, int from) {
    int at = from;
    while (bytes[at] < 0) {
      at++;
    }
    return at;
  }
}
