package io.github.witnesskit.events;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.events.EventLine.Field;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.task.TypedValues;
import io.github.witnesskit.text.Printable;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Gives the value of a {@code nondet_return} its type, which may have Java's name or C's. */
final class EventValues {
  /** No double needs more characters to be spelled exactly. */
  private static final int EXACT_DOUBLE_CHARS = 1100;

  private final Map<String, Optional<Value.Type>> javaTypes = new HashMap<>();
  private final Map<String, Optional<CNondetType>> cTypes = new HashMap<>();

  Counterexample.Event returned(EventLine event, CallSite site, int thread) throws UnusableEvent {
    String text = event.get(Field.VALUE);
    boolean hasType = !event.getOrEmpty(Field.TYPE).isEmpty();
    String name = event.getOrEmpty(hasType ? Field.TYPE : Field.FUNCTION);
    if (name.isEmpty() && text != null) {
      return new Counterexample.ReturnedText(text, site, thread);
    }
    boolean mayBeC = !(site instanceof CallSite.InClass);
    Value.Type java = javaTypes.computeIfAbsent(name, EventValues::javaType).orElse(null);
    if (java == Value.Type.CHAR && mayBeC && text != null && isNegativeByte(text)) {
      // Only C's char can be negative, so the call in the source decides.
      return new Counterexample.ReturnedText(text, site, thread);
    }
    if (java != null) {
      return new Counterexample.Returned(value(event, java, java), site, thread);
    }
    CNondetType c = cTypes.computeIfAbsent(name, EventValues::cType).orElse(null);
    if (c != null && mayBeC) {
      return new Counterexample.Returned(cValue(event, c), site, thread);
    }
    if (mayBeC && !hasType && text != null) {
      return new Counterexample.ReturnedText(text, site, thread);
    }
    throw new UnusableEvent("the type " + Printable.excerpt(name) + " is unknown");
  }

  /** A function may come with its class, as in {@code Verifier.nondetInt}. */
  private static Optional<Value.Type> javaType(String name) {
    return Value.Type.named(name.substring(name.lastIndexOf('.') + 1).strip())
        .or(() -> Value.Type.named(name.substring(name.lastIndexOf('/') + 1).strip()))
        .or(() -> Value.Type.named(name.strip()));
  }

  private static Optional<CNondetType> cType(String spelled) {
    String name = spelled.strip();
    if (name.endsWith("*")) {
      return Optional.of(CNondetType.POINTER);
    }
    // gcc says "long unsigned int".
    String signFirst =
        name.contains(" unsigned") ? "unsigned " + name.replace(" unsigned", "") : name;
    return CNondetType.of(name).or(() -> CNondetType.named(signFirst));
  }

  private static boolean isNegativeByte(String text) {
    return Value.parse(Value.Type.BYTE, text).filter(value -> value.bits() < 0).isPresent();
  }

  /** The wider data model is assumed here. The call in the source is checked with the task's. */
  private static Value cValue(EventLine event, CNondetType type) throws UnusableEvent {
    Value.Type parsedAs =
        type == CNondetType.BOOL ? Value.Type.BOOLEAN : TypedValues.valueType(type, DataModel.LP64);
    Value value = value(event, parsedAs, type);
    String text = event.getOrEmpty(Field.VALUE).strip();
    if (type == CNondetType.LONG_DOUBLE && !isExactly(value.doubleValue(), text)) {
      throw new UnusableEvent("a long double must be a number that a double holds exactly");
    }
    if (TypedValues.fit(type, value, DataModel.LP64).isEmpty()) {
      throw noValue(text, type);
    }
    return value;
  }

  private static boolean isExactly(double number, String text) {
    try {
      return !Double.isFinite(number)
          || (text.length() <= EXACT_DOUBLE_CHARS
              && new BigDecimal(text).compareTo(new BigDecimal(number)) == 0);
    } catch (NumberFormatException e) {
      return false;
    }
  }

  /** Parses the value as one type, and calls that type by the event's own name in messages. */
  private static Value value(EventLine event, Value.Type type, Object typeName)
      throws UnusableEvent {
    String text = event.get(Field.VALUE);
    String bits = event.get(Field.BITS);
    if (type == Value.Type.STRING && event.hasNullValue()) {
      return Value.of((String) null);
    }
    boolean hasText = text != null && !text.isBlank();
    if (type != Value.Type.STRING && bits != null && !hasText) {
      return parseBits(type, bits)
          .orElseThrow(
              () ->
                  new UnusableEvent(
                      Printable.excerpt(bits)
                          + " are not the bits of a value of type "
                          + typeName));
    }
    if (text == null) {
      throw new UnusableEvent("the " + typeName + " has no value");
    }
    return Value.parse(type, text).orElseThrow(() -> noValue(text, typeName));
  }

  private static UnusableEvent noValue(String text, Object typeName) {
    return new UnusableEvent(Printable.excerpt(text) + " is no value of type " + typeName);
  }

  /** Parses the raw bits of a float or double: hexadecimal, or decimal with or without a sign. */
  private static Optional<Value> parseBits(Value.Type type, String text) {
    String word = text.strip().toLowerCase(Locale.ROOT);
    boolean isNegative = word.startsWith("-");
    long bits;
    try {
      if (word.startsWith("0x")) {
        bits = Long.parseUnsignedLong(word.substring(2), 16);
      } else {
        bits = isNegative ? Long.parseLong(word) : Long.parseUnsignedLong(word);
      }
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
    boolean has32Bits = isNegative ? bits == (int) bits : bits >>> Integer.SIZE == 0;
    boolean fits = type == Value.Type.DOUBLE || (type == Value.Type.FLOAT && has32Bits);
    return fits ? Optional.of(Value.ofBits(type, bits)) : Optional.empty();
  }
}
