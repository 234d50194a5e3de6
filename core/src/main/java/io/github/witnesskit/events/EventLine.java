package io.github.witnesskit.events;

import static java.util.Objects.requireNonNullElse;

import io.github.witnesskit.io.Limits;
import io.github.witnesskit.text.Printable;
import jakarta.json.JsonException;
import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParser.Event;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fields of one JSON object in an event file, as text. */
@SuppressWarnings(
    "EnumOrdinal") // The array never leaves this process, and an EnumMap hashes slowly.
final class EventLine {
  /** The fields with a number, boolean or string as their value. */
  enum Field {
    KIND,
    SCHEMA,
    VERSION,
    NAME,
    FUNCTION,
    TYPE,
    VALUE,
    BITS,
    WITNESS_THREAD,
    THREAD_ID,
    THROWABLE,
    CONSTRAINT,
    ACTION,
    INVALID_ACCESS,
    VIOLATED,
    CONFIGURATION,
    COMMAND_LINE,
    DESCRIPTION,
    // The rest are those of a location.
    CLASS_NAME,
    SOURCE_FILE,
    METHOD,
    FILE_NAME,
    LINE,
    COLUMN,
    CALL_INDEX,
    CALL_ORDER,
    CALL_COUNT,
    OFFSET,
    DEBUG_INFO,
    CALLEE;

    private static final Map<String, Field> BY_KEY = new HashMap<>();

    static {
      for (Field field : values()) {
        BY_KEY.put(field.key(), field);
      }
    }

    boolean isOfLocation() {
      return compareTo(CLASS_NAME) >= 0;
    }

    String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** How the names of a verifier's own fields begin. */
  static final String OWN_PREFIX = "x_";

  private static final int FIELDS = Field.values().length;
  private static final Set<String> VALUE_KEYS =
      Set.of("kind", "function", "type", "value", "bits", "location");

  private final @Nullable String[] scalars = new String[FIELDS];
  private boolean nullValue;
  private @Nullable String firstKey;
  private @Nullable String strayKey;
  private @Nullable EventLine nested;
  private List<EventLine> frames = List.of();
  private List<String> superclasses = List.of();

  /** The field's text; null if it is missing or JSON's null. */
  @Nullable String get(Field field) {
    return scalars[field.ordinal()];
  }

  String getOrEmpty(Field field) {
    return requireNonNullElse(get(field), "");
  }

  /** The field as a keyword: without blanks around it, in lower case, and empty if missing. */
  String word(Field field) {
    String text = get(field);
    return text == null ? "" : text.strip().toLowerCase(Locale.ROOT);
  }

  int number(Field field, int absent) throws UnusableEvent {
    String text = getOrEmpty(field).strip();
    if (text.isEmpty()) {
      return absent;
    }
    try {
      return Integer.parseInt(text.endsWith(".0") ? text.substring(0, text.length() - 2) : text);
    } catch (NumberFormatException e) {
      throw new UnusableEvent(
          field.key() + " is " + Printable.excerpt(text) + ", which is no whole number");
    }
  }

  /** False if the field is missing. */
  boolean flag(Field field) throws UnusableEvent {
    return switch (word(field)) {
      case "true", "1" -> true;
      case "false", "0", "" -> false;
      default -> throw new UnusableEvent(field.key() + " is neither true nor false");
    };
  }

  /** Whether {@code value} is there as JSON's null, which is a null String. */
  boolean hasNullValue() {
    return nullValue;
  }

  /** Whether its first field is one that no value has. */
  boolean beginsUnlikeValue() {
    return firstKey != null && !VALUE_KEYS.contains(firstKey);
  }

  /** The first field that is unknown, has the wrong form, or belongs to another kind of object. */
  Optional<String> stray() {
    return Optional.ofNullable(strayKey);
  }

  /** The {@code location} of a waypoint, or the {@code producer} of a header. */
  Optional<EventLine> nested() {
    return Optional.ofNullable(nested);
  }

  List<EventLine> frames() {
    return frames;
  }

  List<String> superclasses() {
    return superclasses;
  }

  /** The fields of a location, to tell whether two are equal. */
  List<@Nullable String> locationKey() {
    return Arrays.asList(Arrays.copyOfRange(scalars, Field.CLASS_NAME.ordinal(), FIELDS));
  }

  /**
   * Reads up to the end of the object that the parser has just begun. What comes before a syntax
   * error is kept.
   */
  void read(JsonParser json, int depth) {
    checkDepth(depth);
    while (json.next() == Event.KEY_NAME) {
      String key = json.getString();
      Field field = Field.BY_KEY.get(key);
      if (field == null) {
        key = key.toLowerCase(Locale.ROOT);
        field = Field.BY_KEY.get(key);
      }
      boolean isObject = key.equals("location") || key.equals("producer");
      if (firstKey == null) {
        firstKey = key;
      }
      Event value = json.next();
      if (value == Event.START_OBJECT && isObject) {
        nested = new EventLine();
        nested.read(json, depth + 1);
        noteStray(nested.strayKey);
      } else if (value == Event.START_ARRAY
          && (key.equals("frames") || key.equals("superclasses"))) {
        readArray(json, key.equals("frames"), depth + 1);
      } else if (field != null && value != Event.START_OBJECT && value != Event.START_ARRAY) {
        scalars[field.ordinal()] = text(json, value);
        if (field == Field.VALUE) {
          nullValue = value == Event.VALUE_NULL;
        }
        if (field.isOfLocation() != (depth > 1)) {
          noteStray(key);
        }
      } else {
        noteStray(key);
        skip(json, value, depth + 1);
      }
    }
  }

  private void noteStray(@Nullable String key) {
    if (strayKey == null && key != null && !key.startsWith(OWN_PREFIX)) {
      strayKey = key;
    }
  }

  private void readArray(JsonParser json, boolean ofFrames, int depth) {
    List<EventLine> objects = new ArrayList<>();
    List<String> strings = new ArrayList<>();
    for (Event item = json.next(); item != Event.END_ARRAY; item = json.next()) {
      if (item == Event.START_OBJECT) {
        EventLine object = new EventLine();
        object.read(json, depth + 1);
        objects.add(object);
        noteStray(object.strayKey);
      } else if (item == Event.VALUE_STRING && !ofFrames) {
        strings.add(json.getString());
      } else {
        throw new JsonException("a frame must be an object, and a superclass a string");
      }
    }
    if (ofFrames) {
      frames = objects;
    } else {
      superclasses = strings;
    }
  }

  private static @Nullable String text(JsonParser json, Event value) {
    return switch (value) {
      case VALUE_TRUE -> "true";
      case VALUE_FALSE -> "false";
      case VALUE_NULL -> null;
      default -> json.getString();
    };
  }

  private static void skip(JsonParser json, Event first, int depth) {
    int open = 0;
    for (Event event = first; ; event = json.next()) {
      if (event == Event.START_OBJECT || event == Event.START_ARRAY) {
        checkDepth(depth + open++);
      } else if (event == Event.END_OBJECT || event == Event.END_ARRAY) {
        open--;
      }
      if (open == 0) {
        return;
      }
    }
  }

  private static void checkDepth(int depth) {
    if (depth > Limits.DATA_DEPTH) {
      throw new JsonException("the nesting exceeds the limit of " + Limits.DATA_DEPTH + " levels");
    }
  }
}
