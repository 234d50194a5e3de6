package io.github.witnesskit.smackd;

import io.github.witnesskit.source.CNondetType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Parses a step's description into its items. Commas part them, as in {@code
 * smack:ext:__VERIFIER_nondet_int = 42, x = 42, CALL f}.
 */
final class Descriptions {
  static final String CALL = "CALL ";
  static final String FORK = "FORK ";
  static final String ENTRY = "smack:entry:";
  static final String RESULT = "smack:ext:";
  static final String FAILS = "ASSERTION FAILS";
  static final String ERROR = "error PF5001";

  private static final String RETURN = "RETURN from ";
  private static final String ENTRY_PARAMETER = "smack:arg:";
  private static final String PARAMETER = ":arg:";

  private Descriptions() {}

  static List<Item> parse(String description) {
    List<Item> items = new ArrayList<>(4);
    for (int start = 0; start < description.length(); ) {
      int comma = description.indexOf(',', start);
      int end = comma < 0 ? description.length() : comma;
      String text = description.substring(start, end).strip();
      if (text.startsWith(FAILS)) {
        end = endOfStatement(description, start);
        text = description.substring(start, end).strip();
      }
      if (!text.isEmpty()) {
        items.add(item(text));
      }
      start = end + 1;
    }
    return Collections.unmodifiableList(items);
  }

  /** A failing statement can have commas of its own, within brackets. */
  private static int endOfStatement(String description, int start) {
    int depth = 0;
    for (int at = start; at < description.length(); at++) {
      char c = description.charAt(at);
      if ("([{".indexOf(c) >= 0) {
        depth++;
      } else if (")]}".indexOf(c) >= 0) {
        depth--;
      }
      if (c == ',' && depth <= 0) {
        return at;
      }
    }
    return description.length();
  }

  private static Item item(String text) {
    if (text.startsWith(FAILS)) {
      return new Item.Failure(after(FAILS, text));
    }
    if (text.startsWith(ERROR)) {
      return new Item.Failure(text);
    }
    int equals = text.indexOf('=');
    if (equals > 0) {
      return assignment(
          text.substring(0, equals).strip(), text.substring(equals + 1).strip(), text);
    }
    if (text.startsWith(CALL)) {
      return new Item.Call(after(CALL, text));
    }
    if (text.startsWith(RETURN)) {
      return new Item.Return(after(RETURN, text));
    }
    if (text.startsWith(FORK)) {
      return new Item.Fork(after(FORK, text));
    }
    return new Item.Other(text);
  }

  private static Item assignment(String name, String value, String text) {
    if (name.startsWith(RESULT)) {
      String function = after(RESULT, name);
      if (CNondetType.isNondet(function) || function.startsWith("__SMACK_nondet")) {
        return new Item.Input(function, value);
      }
      return new Item.Other(text);
    }
    // Some releases cut a failing statement into pieces, such as "$i0) == 0".
    if (name.indexOf(' ') >= 0 || value.isEmpty() || value.startsWith("=")) {
      return new Item.Other(text);
    }
    if (name.startsWith(ENTRY)) {
      return new Item.Entry(after(ENTRY, name));
    }
    int colon = name.lastIndexOf(':');
    int marker = name.indexOf(PARAMETER);
    if (marker < 0) {
      return new Item.Assignment(name, value, Optional.empty());
    }
    // f:arg:x, or smack:arg:main:argc for the entry point.
    String function = name.substring(0, marker);
    if (name.startsWith(ENTRY_PARAMETER) && colon >= ENTRY_PARAMETER.length()) {
      function = name.substring(ENTRY_PARAMETER.length(), colon);
    }
    return new Item.Assignment(name.substring(colon + 1), value, Optional.of(function));
  }

  private static String after(String prefix, String text) {
    return text.substring(prefix.length()).strip();
  }
}
