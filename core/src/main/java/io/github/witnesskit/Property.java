package io.github.witnesskit;

import static java.util.stream.Collectors.joining;

import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.io.Utf8;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a task must not violate: an SV-COMP property, parsed. Immutable. Two are equal if they have
 * the same formulas and entry point, whatever their spacing and order.
 */
public final class Property {
  /** The formulas that SV-COMP defines. */
  public enum Kind {
    /** An error function is never called. */
    UNREACH_CALL,
    NO_OVERFLOW,
    VALID_FREE,
    VALID_DEREF,
    VALID_MEMTRACK,
    VALID_MEMCLEANUP,
    TERMINATION,
    NO_DATA_RACE,
    VALID_ASSERT,
    NO_RUNTIME_EXCEPTION;

    /** Whether it is one of the three parts of valid-memsafety. */
    public boolean isOfMemorySafety() {
      return this == VALID_FREE || this == VALID_DEREF || this == VALID_MEMTRACK;
    }

    /** As SV-COMP spells it, such as {@code valid-free}. */
    public String word() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** Java: no assertion fails. */
  public static final Property VALID_ASSERT = of("CHECK( init(Main.main()), LTL(G assert) )");

  /** Java: no {@link RuntimeException} goes uncaught. */
  public static final Property NO_RUNTIME_EXCEPTION =
      of("CHECK(init(Main.main()), LTL(G ! uncaught(java.lang.RuntimeException)))");

  /** C: {@code reach_error} is never called. */
  public static final Property UNREACH_CALL = unreachCall("reach_error");

  /** C: no signed integer overflows. */
  public static final Property NO_OVERFLOW = fromMain("G ! overflow");

  /** C: only what was allocated is freed, and only once. */
  public static final Property VALID_FREE = fromMain("G valid-free");

  /** C: each pointer that is followed is valid. */
  public static final Property VALID_DEREF = fromMain("G valid-deref");

  /** C: allocated memory stays reachable until it is freed. */
  public static final Property VALID_MEMTRACK = fromMain("G valid-memtrack");

  /** C: the three above together. */
  public static final Property VALID_MEMSAFETY =
      of(VALID_FREE + "\n" + VALID_DEREF + "\n" + VALID_MEMTRACK);

  /** C: all memory is freed before the program ends. */
  public static final Property VALID_MEMCLEANUP = fromMain("G valid-memcleanup");

  /** C: each run ends. */
  public static final Property TERMINATION = fromMain("F end");

  /** C: no two threads race. */
  public static final Property NO_DATA_RACE = fromMain("G ! data-race");

  private final String specification;
  private @Nullable Formulas parsed;

  private Property(String specification) {
    this.specification = specification;
  }

  /**
   * Parses the text of a property file, or formulas alone, on lines or joined by commas. One that
   * is unknown is kept as text.
   */
  public static Property of(String text) {
    return new Property(
        text.lines().map(String::strip).filter(line -> !line.isEmpty()).collect(joining("\n")));
  }

  /**
   * C: this function is never called.
   *
   * @throws IllegalArgumentException unless the name is an identifier
   */
  public static Property unreachCall(String function) {
    return fromMain("G ! call(" + Checks.identifier(function) + "())");
  }

  /** Reads a property file such as {@code valid-assert.prp}. */
  public static Property read(Path file) throws InputException {
    String text = Utf8.read(file, Limits.PROPERTY_BYTES);
    Property property = of(text);
    if (property.specification.isEmpty()) {
      throw new InputException(
          Code.BAD_PROPERTY, Place.of(file.toString()), "the property is empty");
    }
    if (!property.specification.startsWith("CHECK") && property.specification.contains("\nCHECK")) {
      int line = (int) text.lines().takeWhile(String::isBlank).count() + 1;
      throw new InputException(
          Code.BAD_PROPERTY,
          Place.of(file.toString(), line),
          "this line comes before the property's CHECK; remove it");
    }
    return property;
  }

  /** The text as it was given, trimmed and with LF line ends. */
  public String specification() {
    return specification;
  }

  public Set<Kind> kinds() {
    return formulas().clauses().keySet();
  }

  public boolean has(Kind kind) {
    return kinds().contains(kind);
  }

  /**
   * The formulas of one kind, as they were written, such as the line of valid-free in
   * valid-memsafety. Empty if there is none.
   */
  public Optional<Property> part(Kind kind) {
    return Optional.ofNullable(formulas().clauses().get(kind)).map(Property::of);
  }

  /** The functions that {@link Kind#UNREACH_CALL} forbids. */
  public Set<String> errorFunctions() {
    return formulas().errorFunctions();
  }

  /**
   * Where a run starts, such as {@code main} or {@code Main.main}. A formula alone does not say.
   */
  public Optional<String> entryPoint() {
    return formulas().entryPoint();
  }

  /** The formulas of no known {@link Kind}, as they were written. */
  public List<String> unknownFormulas() {
    return formulas().unknown();
  }

  /**
   * Whether another property is this one or a part of it, as valid-free is of valid-memsafety. An
   * entry point counts only if both name one.
   */
  public boolean includes(Property part) {
    return !part.formulas().all().isEmpty()
        && formulas().all().containsAll(part.formulas().all())
        && (entryPoint().isEmpty()
            || part.entryPoint().isEmpty()
            || entryPoint().equals(part.entryPoint()));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Property that
        && formulas().all().equals(that.formulas().all())
        && entryPoint().equals(that.entryPoint());
  }

  @Override
  public int hashCode() {
    return formulas().all().hashCode();
  }

  /** The {@link #specification}. */
  @Override
  public String toString() {
    return specification;
  }

  /** Parsed when first needed, so that the constants cost nothing. A race only parses twice. */
  private Formulas formulas() {
    Formulas formulas = parsed;
    if (formulas == null) {
      formulas = Formulas.parse(specification);
      parsed = formulas;
    }
    return formulas;
  }

  private static Property fromMain(String formula) {
    return new Property("CHECK( init(main()), LTL(" + formula + ") )");
  }
}
