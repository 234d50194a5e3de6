package io.github.witnesskit.replay.jvm.child;

import io.github.witnesskit.replay.jvm.child.Wire.Cause;
import io.github.witnesskit.replay.jvm.child.Wire.LogEntry;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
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

  void claimThrew(int probe, int condition, Throwable thrown) {
    write(LogEntry.CLAIM_THREW, probe, condition, thrown.getClass().getName());
  }

  /** Leaves out any object but a box or a String, whose text would be the program's code. */
  void variable(String name, @Nullable Object value) {
    if (value == null || value instanceof String) {
      variable(name, 'L', 0, 0, (String) value);
    } else if (value instanceof Boolean flag) {
      variable(name, 'Z', flag ? 1 : 0, 0, null);
    } else if (value instanceof Character character) {
      variable(name, 'C', character, 0, null);
    } else if (value instanceof Float number) {
      variable(name, 'F', 0, number, null);
    } else if (value instanceof Double number) {
      variable(name, 'D', 0, number, null);
    } else if (value instanceof Long number) {
      variable(name, 'J', number, 0, null);
    } else if (value instanceof Integer number) {
      variable(name, 'I', number, 0, null);
    } else if (value instanceof Short number) {
      variable(name, 'S', number, 0, null);
    } else if (value instanceof Byte number) {
      variable(name, 'B', number, 0, null);
    }
  }

  private void variable(String name, char type, long bits, double real, @Nullable String text) {
    write(LogEntry.VARIABLE, name, (int) type, bits, real, new Whole(text));
  }

  /** What is known of the visit at which the run ends. */
  void left(ProbeVisit visit, int avoided) {
    if (avoided != Wire.NONE) {
      write(LogEntry.AVOIDED, avoided);
    }
    if (visit.subject instanceof Boolean way) {
      write(LogEntry.CHOICE, way ? 1L : 0L, false);
    } else if (visit.subject instanceof BigInteger value) {
      write(LogEntry.CHOICE, value.longValue(), visit.takesDefault);
    }
  }

  void thrown(LogEntry entry, Throw event, List<String> classes, List<StackTraceElement> frames) {
    write(entry, event.place, event.inputs, event.passed, event.thread, classes, frames);
  }

  void readings(Readings readings) {
    write(LogEntry.READINGS, readings.encoded());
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

  @SuppressWarnings("EnumOrdinal") // The parent has the same class.
  private synchronized void write(LogEntry entry, Object... fields) {
    try {
      buffer.reset();
      out.writeByte(entry.ordinal());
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
    } else if (field instanceof byte[] bytes) {
      out.writeInt(bytes.length);
      out.write(bytes);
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
