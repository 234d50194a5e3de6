package io.github.witnesskit.replay.jvm.child;

import io.github.witnesskit.replay.jvm.child.Wire.Cause;
import io.github.witnesskit.replay.jvm.child.Wire.LogEntry;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The log of a run. Each record is written at once, as the JVM may end at any time. */
final class Journal {
  private static final int MAX_TEXT = 1000;

  private final OutputStream file;
  private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
  private final DataOutputStream out = new DataOutputStream(buffer);

  Journal(OutputStream file) {
    this.file = file;
  }

  void note(LogEntry entry) {
    write(entry);
  }

  void note(LogEntry entry, String text) {
    write(entry, text);
  }

  void input(long site, char type, boolean given, NondetValue value) {
    String text = type == 'L' ? value.text() : null;
    write(
        LogEntry.INPUT,
        site,
        (int) type,
        given,
        value.bitsFor(type),
        value.real(),
        new Whole(text));
  }

  void passed(int probe) {
    write(LogEntry.PASSED, probe);
  }

  void thrown(LogEntry entry, Throw event, List<String> classes, List<StackTraceElement> frames) {
    write(entry, event.place, event.inputs, event.passed, classes, frames);
  }

  /**
   * Ends a run.
   *
   * @param number the probe, the site of an assume, or an exit status
   * @param loaded the numbers of the classes that it loaded
   */
  void end(Cause cause, long number, int condition, String text, int survived, BitSet loaded) {
    write(LogEntry.END, cause.name(), number, condition, text, survived, loaded);
  }

  /** A text that is not cut. */
  private record Whole(@Nullable String text) {}

  private synchronized void write(LogEntry entry, Object... fields) {
    try {
      buffer.reset();
      out.writeUTF(entry.name());
      for (Object field : fields) {
        append(field);
      }
      buffer.writeTo(file);
    } catch (IOException e) {
      Runtime.getRuntime().halt(Wire.BROKEN);
    }
  }

  private void append(Object field) throws IOException {
    if (field instanceof Integer number) {
      out.writeInt(number);
    } else if (field instanceof Long number) {
      out.writeLong(number);
    } else if (field instanceof Double number) {
      out.writeDouble(number);
    } else if (field instanceof Boolean flag) {
      out.writeBoolean(flag);
    } else if (field instanceof Whole whole) {
      Wire.writeText(whole.text, out);
    } else if (field instanceof String text) {
      out.writeUTF(text.length() > MAX_TEXT ? text.substring(0, MAX_TEXT).concat("...") : text);
    } else if (field instanceof StackTraceElement frame) {
      out.writeUTF(frame.getClassName());
      out.writeUTF(frame.getMethodName());
      out.writeInt(frame.getLineNumber());
    } else if (field instanceof BitSet numbers) {
      out.writeInt(numbers.cardinality());
      for (int i = numbers.nextSetBit(0); i >= 0; i = numbers.nextSetBit(i + 1)) {
        out.writeInt(i);
      }
    } else {
      List<?> items = (List<?>) field;
      out.writeInt(items.size());
      for (Object item : items) {
        append(item);
      }
    }
  }
}
