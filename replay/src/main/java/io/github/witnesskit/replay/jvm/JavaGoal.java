package io.github.witnesskit.replay.jvm;

import io.github.witnesskit.Property;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.replay.run.Settled;
import java.util.ArrayList;
import java.util.List;

/**
 * What a Java property asks of a run.
 *
 * @param violations the names of the throwables' classes that violate it
 */
public record JavaGoal(String mainClass, List<String> violations) {
  private static final String ASSERTION = "java.lang.AssertionError";
  private static final String RUNTIME = "java.lang.RuntimeException";
  private static final String MAIN = ".main";

  /** For a task without a property. */
  public static final JavaGoal ANY = new JavaGoal("Main", List.of(ASSERTION, RUNTIME));

  public static JavaGoal of(Property property) throws Settled {
    List<String> violations = new ArrayList<>();
    if (property.has(Property.Kind.VALID_ASSERT)) {
      violations.add(ASSERTION);
    }
    if (property.has(Property.Kind.NO_RUNTIME_EXCEPTION)) {
      violations.add(RUNTIME);
    }
    if (violations.isEmpty()) {
      throw Settled.undecided(
          "replay checks valid-assert and no-runtime-exception, not "
              + Printable.excerpt(property.specification()));
    }
    String entry =
        property.entryPoint().filter(name -> name.endsWith(MAIN)).orElse(ANY.mainClass + MAIN);
    return new JavaGoal(entry.substring(0, entry.length() - MAIN.length()), violations);
  }
}
