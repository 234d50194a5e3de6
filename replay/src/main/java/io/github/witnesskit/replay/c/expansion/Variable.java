package io.github.witnesskit.replay.c.expansion;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.c.read.DeclaredType;
import org.jspecify.annotations.Nullable;

/** One declarator of a variable or function in a preprocessed text. */
final class Variable {
  /** Where its value lives. */
  enum Storage {
    AUTOMATIC,
    PARAMETER,
    STATIC,
    /** It is only declared here. */
    ELSEWHERE
  }

  final String name;
  final DeclaredType type;

  /** The offset after its declarator, which also serves as its number. */
  final int end;

  Storage storage = Storage.PARAMETER;

  /** Whether other units can link to it. */
  boolean isExported;

  /** Whether it is a parameter of main. */
  boolean isOfMain;

  /** Its declaration, if that is in a block. */
  Construct.@Nullable Statement statement;

  /** The index of its declaration's first token. */
  int first;

  /** The index of its declarator's first token. */
  int from;

  /** The index of the token after its declarator and attributes. */
  int next;

  /** The tokens of its initialiser, if it has one. */
  int valueFrom;

  int valueTo;

  Variable(String name, DeclaredType type, int end) {
    this.name = name;
    this.type = type;
    this.end = end;
  }

  boolean hasInitializer() {
    return valueFrom < valueTo;
  }

  boolean isEnum() {
    return type.derived().isEmpty() && type.base().startsWith("enum ");
  }

  boolean startsUnassigned() {
    return storage == Storage.AUTOMATIC && !hasInitializer();
  }

  boolean isLocal() {
    return storage == Storage.AUTOMATIC || storage == Storage.PARAMETER;
  }

  boolean initializerHas(int token) {
    return valueFrom <= token && token < valueTo;
  }
}
