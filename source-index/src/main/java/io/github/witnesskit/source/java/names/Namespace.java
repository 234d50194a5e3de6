package io.github.witnesskit.source.java.names;

import io.github.witnesskit.source.Scope.Meaning;

/** Java keeps variables, types and methods apart, so one name can be all three. */
enum Namespace {
  VARIABLE(Meaning.VARIABLE),
  TYPE(Meaning.TYPE),
  METHOD(Meaning.FUNCTION);

  private final Meaning meaning;

  Namespace(Meaning meaning) {
    this.meaning = meaning;
  }

  Meaning meaning() {
    return meaning;
  }

  /** The key of a name in a table that holds all three kinds. */
  String key(String name) {
    return name() + " " + name;
  }
}
