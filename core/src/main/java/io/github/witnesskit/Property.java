package io.github.witnesskit;

import static java.util.stream.Collectors.joining;

import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.io.Utf8;
import java.nio.file.Path;

/**
 * What a task must not violate.
 *
 * @param specification the text of an SV-COMP property file, trimmed and with LF line ends
 */
public record Property(String specification) {
  /** Java: no assertion fails. */
  public static final Property VALID_ASSERT =
      new Property("CHECK( init(Main.main()), LTL(G assert) )");

  /** Java: no {@link RuntimeException} goes uncaught. */
  public static final Property NO_RUNTIME_EXCEPTION =
      new Property("CHECK(init(Main.main()), LTL(G ! uncaught(java.lang.RuntimeException)))");

  /** C: {@code reach_error} is never called. */
  public static final Property UNREACH_CALL =
      new Property("CHECK( init(main()), LTL(G ! call(reach_error())) )");

  public Property {
    specification =
        specification.lines().map(String::strip).filter(l -> !l.isEmpty()).collect(joining("\n"));
  }

  /** Reads a property file such as {@code valid-assert.prp}. */
  public static Property read(Path file) throws InputException {
    String text = Utf8.read(file, Limits.PROPERTY_BYTES);
    Property property = new Property(text);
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

  /**
   * Whether the specification holds this formula, such as {@code G ! overflow}, whatever its
   * spacing.
   */
  public boolean checks(String formula) {
    return withoutSpace(specification).contains(withoutSpace(formula));
  }

  private static String withoutSpace(String text) {
    return text.replace(" ", "").replace("\t", "");
  }
}
