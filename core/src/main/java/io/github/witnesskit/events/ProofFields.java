package io.github.witnesskit.events;

import io.github.witnesskit.events.EventParser.Line;
import jakarta.json.JsonArray;
import jakarta.json.JsonException;
import jakarta.json.JsonNumber;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParserFactory;
import java.io.StringReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The fields of one JSON object of version 3. These have lists and differ by kind, so they are read
 * as a tree, which would be too slow for the million values of an {@link EventLine}.
 */
final class ProofFields {
  private final Map<String, JsonValue> fields = new LinkedHashMap<>();

  /** A field that is JSON's null counts as missing. */
  private ProofFields(JsonObject object) {
    object.forEach(
        (key, value) -> {
          if (value.getValueType() != JsonValue.ValueType.NULL) {
            fields.put(key.toLowerCase(Locale.ROOT), value);
          }
        });
  }

  /** The fields of a line that is known to be one JSON object. */
  static ProofFields of(Line line, JsonParserFactory parsers) throws UnusableEvent {
    try (JsonParser json = parsers.createParser(new StringReader(line.text))) {
      json.next();
      return new ProofFields(json.getObject());
    } catch (JsonException | NumberFormatException | UnsupportedOperationException e) {
      throw new UnusableEvent("the line has a number that JSON cannot hold");
    }
  }

  /** A mistyped {@code requires} would change what the line claims. */
  void requireOnly(List<String> known) throws UnusableEvent {
    for (String key : fields.keySet()) {
      if (!known.contains(key) && !key.startsWith(EventLine.OWN_PREFIX)) {
        throw UnusableEvent.strayField(key);
      }
    }
  }

  String text(String key) throws UnusableEvent {
    return optionalText(key)
        .orElseThrow(() -> new UnusableEvent("the field " + key + " is missing"));
  }

  /** The expressions {@code 0} and {@code true} need no quotes. */
  Optional<String> optionalText(String key) throws UnusableEvent {
    JsonValue value = fields.get(key);
    if (value == null) {
      return Optional.empty();
    }
    if (value instanceof JsonString string) {
      return Optional.of(string.getString());
    }
    boolean isInteger = value instanceof JsonNumber number && number.isIntegral();
    if (isInteger || value.equals(JsonValue.TRUE) || value.equals(JsonValue.FALSE)) {
      return Optional.of(value.toString());
    }
    throw new UnusableEvent("the field " + key + " must be a string");
  }

  List<String> strings(String key) throws UnusableEvent {
    return list(key, JsonString.class, "strings").stream().map(JsonString::getString).toList();
  }

  List<ProofFields> objects(String key) throws UnusableEvent {
    return list(key, JsonObject.class, "objects").stream().map(ProofFields::new).toList();
  }

  private <T extends JsonValue> List<T> list(String key, Class<T> type, String items)
      throws UnusableEvent {
    JsonValue value = fields.get(key);
    if (value == null) {
      return List.of();
    }
    if (value instanceof JsonArray array && array.stream().allMatch(type::isInstance)) {
      return array.getValuesAs(type);
    }
    throw new UnusableEvent("the field " + key + " must be an array of " + items);
  }
}
