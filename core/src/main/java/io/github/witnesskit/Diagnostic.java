package io.github.witnesskit;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.text.Printable;
import java.io.Serializable;
import java.util.Locale;

/**
 * A problem with the data, or a decision that the caller should know of.
 *
 * <pre>{@code
 * for (Diagnostic diagnostic : Lint.of(task).check(witness)) {
 *   if (diagnostic.severity() == Diagnostic.Severity.ERROR) {
 *     Diagnostic.Place place = diagnostic.place();
 *     System.out.println(place.file() + ":" + place.line() + ": " + diagnostic.message());
 *   }
 * }
 * }</pre>
 *
 * @param kind stable between releases
 * @param message for people; may change between releases
 */
public record Diagnostic(Severity severity, Code kind, Place place, String message)
    implements Serializable {

  public Diagnostic {
    requireNonNull(severity);
    requireNonNull(kind);
    requireNonNull(place);
    requireNonNull(message);
  }

  /** How much a diagnostic matters. */
  public enum Severity {
    /** Nothing is wrong. */
    NOTE,
    /** The result is usable, but something was skipped or is imprecise. */
    WARNING,
    /** The result is missing, incomplete or invalid. */
    ERROR
  }

  /** Where a diagnostic applies. Lines and columns count from 1, and 0 means unknown. */
  public record Place(String file, int line, int column) implements Serializable {
    /** No file in particular. */
    public static final Place NONE = of("");

    public Place {
      requireNonNull(file);
    }

    public static Place of(String file) {
      return of(file, 0);
    }

    public static Place of(String file, int line) {
      return new Place(file, line, 0);
    }

    @Override
    public String toString() {
      return line <= 0 ? file : file + ":" + line + (column <= 0 ? "" : ":" + column);
    }
  }

  /** The kind as text, such as {@code lost-value}. */
  public String code() {
    return kind.toString();
  }

  /** One line, {@code file:line:column: severity: message}, with control characters escaped. */
  @Override
  public String toString() {
    String prefix = place.file().isEmpty() ? "" : place + ": ";
    return Printable.escape(prefix + severity.name().toLowerCase(Locale.ROOT) + ": " + message);
  }
}
