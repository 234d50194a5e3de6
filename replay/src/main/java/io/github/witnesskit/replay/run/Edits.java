package io.github.witnesskit.replay.run;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Changes to a source, each given by its offsets in the original. */
public final class Edits {
  private record Edit(String inserted, int end) {}

  private final String text;
  private final NavigableMap<Integer, Edit> edits = new TreeMap<>();

  public Edits(String text) {
    this.text = text;
  }

  /** Inserts after what was inserted there before. */
  public void insert(int offset, String inserted) {
    replace(offset, offset, inserted);
  }

  /** Replaces a range that holds no other edit. Its line ends stay, after the new text. */
  public void replace(int start, int end, String inserted) {
    edits.merge(
        start,
        new Edit(inserted, end),
        (first, second) ->
            new Edit(first.inserted + second.inserted, Math.max(first.end, second.end)));
  }

  public String apply() {
    StringBuilder out = new StringBuilder(text.length() + 32 * edits.size());
    int copied = 0;
    for (Map.Entry<Integer, Edit> edit : edits.entrySet()) {
      out.append(text, copied, edit.getKey()).append(edit.getValue().inserted);
      for (copied = edit.getKey(); copied < edit.getValue().end; copied++) {
        char c = text.charAt(copied);
        boolean endsLine = c == '\n' || c == '\r';
        out.append(endsLine ? c : ' ');
      }
    }
    return out.append(text, copied, text.length()).toString();
  }
}
