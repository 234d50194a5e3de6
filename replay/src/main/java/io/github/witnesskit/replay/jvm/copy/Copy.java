package io.github.witnesskit.replay.jvm.copy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.task.TaskSources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A source with its patches, and with further line breaks. A stack frame has only a line, so each
 * line of the copy holds the code of one statement or full expression, and a nondet call shares its
 * line with no other call.
 *
 * <pre>{@code
 * before: a = 1; b = f(Verifier.nondetInt());
 * after:  a = 1;
 *         b = f(Verifier.nondetInt
 *         ());
 * }</pre>
 */
public final class Copy {
  /** What the index has for bytes that are not UTF-8. */
  static final char UNDECODABLE = '\ufffd';

  /** A class file cannot name a later line. */
  private static final int MAX_LINES = 65_535;

  /**
   * A line of the copy.
   *
   * @param own the user's line
   * @param owner see {@link CodeMap#owners}
   * @param call see {@link CodeMap#calls}
   */
  public record Row(int own, int owner, int call) {}

  private final String original;
  private final CodeMap map;
  private final StringBuilder out = new StringBuilder();
  private final List<Row> rows = new ArrayList<>();

  /** By their offsets in the copy. */
  private final NavigableMap<Integer, Patch> placed = new TreeMap<>();

  /** The offsets in the copy at which its lines start. */
  private final NavigableMap<Integer, Integer> starts = new TreeMap<>(Map.of(0, 0));

  private int ownLine = 1;
  private boolean isBlank = true;
  private int owner = CodeMap.NOBODY;
  private int call = CodeMap.NOBODY;

  /** Whether the next token may belong to other code than the one before. */
  private boolean isAtBorder = true;

  Copy(SourceFile file, CodeMap map, List<Patch> patches) throws InputException {
    original = textOf(file);
    this.map = map;
    List<Patch> sorted = new ArrayList<>(patches);
    Collections.sort(sorted);
    int copied = 0;
    for (Patch patch : sorted) {
      copy(copied, patch.offset());
      if (!patch.text().isEmpty()) {
        if (patch.opens()) {
          claim(patch.offset());
        }
        placed.put(out.length(), patch);
        out.append(patch.text());
        isAtBorder = true;
      }
      copied = Math.max(copied, patch.offset());
      int end = Math.max(copied, patch.offset() + patch.replaced());
      keepLineEnds(copied, end);
      copied = end;
    }
    copy(copied, original.length());
    endRow();
    if (rows.size() > MAX_LINES) {
      throw Limits.exceeded(Place.of(file.name()), "replay's copy", MAX_LINES, "lines");
    }
  }

  /** A source that is not UTF-8 is taken for Latin-1, if each character then keeps its offset. */
  static String textOf(SourceFile file) throws InputException {
    String text = TaskSources.textOf(file).content();
    boolean isLatin1 =
        text.indexOf(UNDECODABLE) >= 0 && text.length() == TaskSources.bytesOf(file).length;
    return isLatin1 ? new String(TaskSources.bytesOf(file), ISO_8859_1) : text;
  }

  String text() {
    return out.toString();
  }

  public List<Row> rows() {
    return rows;
  }

  public int ownLineAt(int offset) {
    int row = requireNonNull(starts.floorEntry(offset)).getValue();
    return rows.get(Math.min(row, rows.size() - 1)).own();
  }

  /** The probe or condition whose code a character of the copy is. */
  public Optional<Check> checkAt(int offset) {
    return Optional.ofNullable(placed.floorEntry(offset))
        .filter(patch -> offset - patch.getKey() < patch.getValue().text().length())
        .flatMap(patch -> patch.getValue().checkAt(offset - patch.getKey()));
  }

  /** The probes that have code between two offsets of the copy. */
  public List<Integer> probesBetween(int from, int to) {
    return placed.subMap(from, to).values().stream()
        .map(Patch::owner)
        .filter(Objects::nonNull)
        .map(Check::probe)
        .distinct()
        .toList();
  }

  /** Leaves out a part of the original that a patch replaces, but for its line ends. */
  private void keepLineEnds(int from, int to) {
    for (int at = from; at < to; at++) {
      if (endsLine(at)) {
        out.append('\n');
        endRow();
        ownLine++;
      }
    }
  }

  private void copy(int from, int to) {
    int border = from;
    for (int at = from; at < to; at++) {
      if (at == border) {
        isAtBorder |= map.owners.containsKey(at) || map.calls.containsKey(at);
        border = Math.min(after(map.owners, at), after(map.calls, at));
      }
      if (isAtBorder && original.charAt(at) > ' ') {
        // A comment at the end of a line is not worth another line.
        if (!original.startsWith("//", at)) {
          claim(at);
        }
        isAtBorder = false;
      }
      out.append(original.charAt(at));
      if (endsLine(at)) {
        endRow();
        ownLine++;
      }
    }
  }

  /** Makes the current line that of the code at an offset. */
  private void claim(int offset) {
    int nextOwner = valueAt(map.owners, offset);
    int nextCall = valueAt(map.calls, offset);
    boolean clashes = call != CodeMap.NOBODY && nextCall != CodeMap.NOBODY && call != nextCall;
    boolean needsOwnLine = nextOwner != owner || clashes;
    if (!isBlank && needsOwnLine) {
      out.append('\n');
      endRow();
    }
    isBlank = false;
    owner = nextOwner;
    if (nextCall != CodeMap.NOBODY) {
      call = nextCall;
    }
  }

  private void endRow() {
    rows.add(new Row(ownLine, owner, call));
    starts.put(out.length(), rows.size());
    isBlank = true;
    isAtBorder = true;
    call = CodeMap.NOBODY;
  }

  private boolean endsLine(int at) {
    char c = original.charAt(at);
    if (c == '\r') {
      return !original.startsWith("\n", at + 1);
    }
    return c == '\n';
  }

  private static int valueAt(NavigableMap<Integer, Integer> marks, int offset) {
    Map.Entry<Integer, Integer> mark = marks.floorEntry(offset);
    return mark == null ? CodeMap.NOBODY : mark.getValue();
  }

  private static int after(NavigableMap<Integer, Integer> marks, int offset) {
    return Objects.requireNonNullElse(marks.higherKey(offset), Integer.MAX_VALUE);
  }
}
