package io.github.witnesskit.events;

import io.github.witnesskit.text.Printable;

/** An event lacks a field, or one has the wrong form. */
final class UnusableEvent extends Exception {
  private static final long serialVersionUID = 1;

  UnusableEvent(String reason) {
    super(reason, null, false, false);
  }

  static UnusableEvent strayField(String key) {
    return new UnusableEvent(
        "the field "
            + Printable.excerpt(key)
            + " is unknown, misplaced or of the wrong form (begin the names of your own with "
            + EventLine.OWN_PREFIX
            + ")");
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
