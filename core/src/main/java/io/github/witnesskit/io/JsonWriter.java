package io.github.witnesskit.io;

import io.github.witnesskit.text.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Streams JSON in ASCII, so that a lone surrogate survives. It places the commas and brackets, and
 * the caller says where lines break. The caller gives each value in an object a {@link #name}.
 *
 * <pre>{@code
 * json.beginObject().field("errors", 1).beginArray("files");
 * json.newLine(2).value("a.yml").newLine(2).value("b.yml").end().end().endLine().flush();
 *
 * {"errors": 1, "files": [
 *   "a.yml",
 *   "b.yml"]}
 * }</pre>
 */
public final class JsonWriter {
  /** How the text is spelled. */
  public enum Spelling {
    /** {@code {"a": [1, 2]}}. */
    SPACED(", ", ": "),
    /** {@code {"a":[1,2]}}. */
    COMPACT(",", ":"),
    /** Compact, and with each {@code <} escaped, so that nothing in a script element is markup. */
    IN_SCRIPT(",", ":");

    private final String comma;
    private final String colon;

    Spelling(String comma, String colon) {
      this.comma = comma;
      this.colon = colon;
    }
  }

  private static final int BUFFER_CHARS = 8192;

  private final Writer out;
  private final Spelling spelling;
  private final StringBuilder buffer = new StringBuilder();

  /** The closing bracket of each open object and array, innermost first. */
  private final Deque<Character> closers = new ArrayDeque<>();

  /** What goes before the next name or value: a comma, an indent, or nothing. */
  private String separator = "";

  private boolean afterValue;

  /** Text may wait in a buffer until {@link #flush}. */
  public JsonWriter(Writer out, Spelling spelling) {
    this.out = out;
    this.spelling = spelling;
  }

  public JsonWriter beginObject() throws IOException {
    closers.push('}');
    return opening("{");
  }

  public JsonWriter beginObject(String name) throws IOException {
    return name(name).beginObject();
  }

  public JsonWriter beginArray() throws IOException {
    closers.push(']');
    return opening("[");
  }

  public JsonWriter beginArray(String name) throws IOException {
    return name(name).beginArray();
  }

  /** Closes the innermost object or array. */
  public JsonWriter end() throws IOException {
    buffer.append(closers.pop().charValue());
    return valueWritten();
  }

  /** The same, with the bracket on a line of its own. */
  public JsonWriter endOnNewLine(int indent) throws IOException {
    buffer.append('\n').append(" ".repeat(indent));
    return end();
  }

  /** Names the next value. */
  public JsonWriter name(String name) throws IOException {
    opening(quoted(name));
    separator = spelling.colon;
    return this;
  }

  public JsonWriter value(@Nullable String text) throws IOException {
    buffer.append(separator).append(text == null ? "null" : quoted(text));
    return valueWritten();
  }

  public JsonWriter value(long number) throws IOException {
    buffer.append(separator).append(number);
    return valueWritten();
  }

  public JsonWriter value(boolean truth) throws IOException {
    buffer.append(separator).append(truth);
    return valueWritten();
  }

  public JsonWriter field(String name, @Nullable String text) throws IOException {
    return name(name).value(text);
  }

  public JsonWriter field(String name, long number) throws IOException {
    return name(name).value(number);
  }

  public JsonWriter field(String name, boolean truth) throws IOException {
    return name(name).value(truth);
  }

  public JsonWriter nullField(String name) throws IOException {
    return name(name).value(null);
  }

  /**
   * Starts a line for a member or element, which must follow. The line before gets its comma at
   * once, so it is whole for one who reads the output as it comes.
   */
  public JsonWriter newLine(int indent) {
    buffer.append(afterValue ? ",\n" : "\n");
    separator = " ".repeat(indent);
    afterValue = false;
    return this;
  }

  /** A space, as inside the braces of {@code { "a": 1 }}. */
  public JsonWriter space() {
    buffer.append(' ');
    return this;
  }

  /** Ends the line after an outermost value. Another may follow, as in JSON Lines. */
  public JsonWriter endLine() {
    buffer.append('\n');
    separator = "";
    afterValue = false;
    return this;
  }

  /** Passes on all that was written, and flushes the writer without closing it. */
  public void flush() throws IOException {
    drain();
    out.flush();
  }

  private JsonWriter opening(String text) throws IOException {
    buffer.append(separator).append(text);
    separator = "";
    afterValue = false;
    return drainIfFull();
  }

  private JsonWriter valueWritten() throws IOException {
    separator = spelling.comma;
    afterValue = true;
    return drainIfFull();
  }

  private String quoted(String text) {
    String quoted = Printable.json(text);
    return spelling == Spelling.IN_SCRIPT ? quoted.replace("<", "\\u003c") : quoted;
  }

  private JsonWriter drainIfFull() throws IOException {
    if (buffer.length() >= BUFFER_CHARS) {
      drain();
    }
    return this;
  }

  private void drain() throws IOException {
    out.append(buffer);
    buffer.setLength(0);
  }
}
