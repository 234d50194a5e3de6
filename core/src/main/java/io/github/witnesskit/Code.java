package io.github.witnesskit;

import java.util.Locale;

/**
 * The kinds of {@link Diagnostic}. They are stable between releases, and the manual explains each.
 */
public enum Code {
  // Any input
  UNREADABLE,
  UTF_16,
  LIMIT,

  // The command
  FAILED,

  // The task
  NO_SOURCE,
  BAD_TASK,
  NO_PROPERTY,
  BAD_PROPERTY,
  DEFAULT_PROPERTY,
  NO_DATA_MODEL,
  UNPARSED_SOURCE,
  DUPLICATE_CLASS,

  // Event files and markers
  NO_EVENTS,
  NO_MARKERS,
  UNKNOWN_VERSION,
  SKIPPED_LINE,

  // SMACK's traces and inline Boogie
  NO_TRACE,
  REACH_REPORT,
  BAD_JSON,
  BAD_TRACE,
  SCHEMA,
  PASSED,
  UNKNOWN_RESULT,
  WRONG_PROGRAM,
  SEVERAL_EXECUTIONS,
  NO_VALUES,
  POINTER_SKIPPED,
  VALUE_WRAPPED,
  UNMARKED_FAILURE,
  OVERFLOW,
  BAD_INLINE_CODE,
  NOT_CHECKED,

  // Finding places
  NO_COLUMN,
  NO_TARGET,
  LOST_VALUE,
  UNLOCATED,
  BAD_VALUE,
  OUTSIDE_TASK,
  NO_SOURCE_LINE,
  VALIDATOR_LIMIT,
  BAD_CLASS_FILE,

  // Writing
  NO_FORMAT,
  INEXPRESSIBLE,
  NOT_WRITTEN,
  OUTPUT_IS_INPUT,
  UNWRITABLE,

  // Reading a witness
  UNKNOWN_FORMAT,
  NOT_A_WITNESS,
  BAD_YAML,
  BAD_XML,
  UNSUPPORTED,
  NOT_A_PATH,
  UNKNOWN_LANGUAGE,

  // A witness against its format
  BAD_STRUCTURE,
  UNDECLARED_KEY,
  XML_COMMENT,
  REPEATED_NODE,
  NO_FILE_NAME,
  UNKNOWN_KEY,
  BAD_COLUMN,
  MISSING_METADATA,
  BAD_METADATA,
  NOT_A_STRING,
  NEEDS_LATER_VERSION,
  CONSTRAINT_FORMAT,
  SEGMENT_ORDER,
  TARGET_NOT_LAST,
  FOLLOW_AFTER_CYCLE,
  BAD_CONSTRAINT,
  NO_RESULT_FUNCTION,
  UNKNOWN_THREAD,
  UNLISTED_FILE,
  WIT4JAVA_MISREADS,

  // A witness against its task
  WRONG_LANGUAGE,
  WRONG_DATA_MODEL,
  WRONG_PROPERTY,
  UNKNOWN_FILE,
  UNCHECKED_FILE,
  HASH_MISMATCH,
  NO_SUCH_PLACE,
  WRONG_PLACE,
  WRONG_FUNCTION,
  WRONG_TYPE,
  UNKNOWN_NAME,
  NAME_TAKEN,

  // Replay
  NO_MAIN,
  NO_COMPILER,
  NOT_COMPILED,
  BAD_VALUES,
  BAD_BATCH,
  UNUSED_VALUES,
  DEFAULT_VALUE,
  OTHER_TARGET,
  NO_VIOLATION,
  UNSTATED_INPUT,
  UNCONFIRMED,
  SHRINKING_CUT;

  /** The code as the manual and the command spell it, such as {@code lost-value}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
