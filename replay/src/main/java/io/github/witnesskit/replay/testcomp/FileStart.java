package io.github.witnesskit.replay.testcomp;

import io.github.witnesskit.text.ByteOrderMark;
import java.io.IOException;
import java.io.InputStream;

/** What a file's first bytes show it to be. Telling that loads no XML parser. */
public enum FileStart {
  XML,
  ZIP,
  OTHER;

  private static final int LOOKAHEAD = 1024;

  /** Looks at a stream that supports marks, and leaves its position as it was. */
  public static FileStart of(InputStream in) throws IOException {
    in.mark(LOOKAHEAD);
    byte[] bytes = in.readNBytes(LOOKAHEAD);
    in.reset();
    String start = ByteOrderMark.textAfter(bytes);
    if (start.startsWith("PK\3\4") || start.startsWith("PK\5\6")) {
      return ZIP;
    }
    return start.stripLeading().startsWith("<") ? XML : OTHER;
  }
}
