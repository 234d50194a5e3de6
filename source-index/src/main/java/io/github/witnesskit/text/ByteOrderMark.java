package io.github.witnesskit.text;

import static java.nio.charset.StandardCharsets.UTF_8;

/** What the first bytes of a text input say of its encoding. All inputs must be UTF-8. */
public final class ByteOrderMark {
  /** How many bytes the methods here look at. */
  public static final int BYTES = 3;

  /** The message for an input that {@link #showsUtf16}. */
  public static final String SAVE_AS_UTF_8 = "the file is UTF-16; save it as UTF-8";

  private ByteOrderMark() {}

  /** Whether a text starts with UTF-16's mark, or with an ASCII character in two bytes. */
  public static boolean showsUtf16(byte[] start) {
    if (start.length < 2) {
      return false;
    }
    boolean hasOneZeroByte = (start[0] == 0) != (start[1] == 0);
    return hasOneZeroByte || startsWith(start, 0xff, 0xfe) || startsWith(start, 0xfe, 0xff);
  }

  /** The length of UTF-8's mark, or 0 if the text has none. */
  public static int lengthIn(byte[] start) {
    return startsWith(start, 0xef, 0xbb, 0xbf) ? BYTES : 0;
  }

  /** The text after the mark, with undecodable bytes replaced. */
  public static String textAfter(byte[] bytes) {
    int mark = lengthIn(bytes);
    return new String(bytes, mark, bytes.length - mark, UTF_8);
  }

  private static boolean startsWith(byte[] bytes, int... prefix) {
    for (int i = 0; i < prefix.length; i++) {
      if (i == bytes.length || bytes[i] != (byte) prefix[i]) {
        return false;
      }
    }
    return true;
  }
}
