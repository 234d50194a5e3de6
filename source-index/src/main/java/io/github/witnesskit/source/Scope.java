package io.github.witnesskit.source;

import java.util.Optional;

/**
 * What surrounds a construct: its function, and the names that an expression can use just before.
 */
public interface Scope {
  /** What a name stands for. */
  enum Meaning {
    /** A variable, parameter, field or enum constant. */
    VARIABLE,
    /** A Java variable that can hold no primitive value, no box and no String. */
    OBJECT,
    TYPE,
    FUNCTION,
    MACRO,
    /** A macro without parameters that changes a variable or calls a function. */
    IMPURE_MACRO,
    /** Nothing declares it here. */
    UNDECLARED,
    /**
     * A C file declares it only elsewhere, and no standard header does. Another header that was not
     * read still may.
     */
    OUT_OF_SCOPE,
    /**
     * It may come from what was not read, such as a header, a macro or a class outside the task.
     */
    UNKNOWN;

    /** Whether the name is a macro, or may be one of a header that was not read. */
    public boolean mayBeMacro() {
      return this == MACRO || this == IMPURE_MACRO || this == UNKNOWN;
    }
  }

  /** The plain name of the function. For a lambda it is that of the method around it. */
  Optional<String> function();

  /** The binary name of the Java class. An anonymous class goes by the class around it. */
  Optional<String> className();

  /** The descriptor of the Java method, such as {@code (I)V}, if the source alone tells it. */
  Optional<String> descriptor();

  Meaning meaningOf(String name);

  /** What a name means at the end of the C file. Java declares no variable there. */
  default Meaning globalMeaningOf(String name) {
    return Meaning.UNDECLARED;
  }
}
