package io.github.witnesskit.replay.jvm.process;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a Java property asks of a run.
 *
 * @param entry the class that has {@code main}
 * @param violations the names of the throwables' classes that violate it
 */
public record JvmGoal(String entry, List<String> violations) {
  public static final String DEFAULT_ENTRY = "Main";

  /** What a program can notice of the options of its JVM. */
  public static final List<String> JVM_OPTIONS =
      List.of(
          "-ea",
          "-XX:-OmitStackTraceInFastThrow",
          "-Dfile.encoding=UTF-8",
          "-Dsun.stdout.encoding=UTF-8",
          "-Dsun.stderr.encoding=UTF-8",
          "-Duser.language=en",
          "-Duser.country=US");

  private static final String ASSERTION = "java.lang.AssertionError";
  private static final String RUNTIME = "java.lang.RuntimeException";
  private static final String MAIN = ".main";

  /** Without a property, a violation of either kind counts. */
  public static JvmGoal of(Optional<Property> given) throws InputException {
    Property property = given.orElse(null);
    if (property == null) {
      return new JvmGoal(DEFAULT_ENTRY, List.of(ASSERTION, RUNTIME));
    }
    List<String> violations = new ArrayList<>();
    if (property.has(Property.Kind.VALID_ASSERT)) {
      violations.add(ASSERTION);
    }
    if (property.has(Property.Kind.NO_RUNTIME_EXCEPTION)) {
      violations.add(RUNTIME);
    }
    if (violations.isEmpty()) {
      throw new InputException(
          Code.UNSUPPORTED,
          Place.NONE,
          "replay checks valid-assert and no-runtime-exception, not "
              + Printable.excerpt(property.specification()));
    }
    String entry = property.entryPoint().orElse("");
    if (!entry.endsWith(MAIN)) {
      return new JvmGoal(DEFAULT_ENTRY, violations);
    }
    return new JvmGoal(entry.substring(0, entry.length() - MAIN.length()), violations);
  }
}
