package io.github.witnesskit.events;

/** An event lacks a field, or one has the wrong form. */
final class UnusableEvent extends Exception {
  private static final long serialVersionUID = 1;

  UnusableEvent(String reason) {
    super(reason, null, false, false);
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
