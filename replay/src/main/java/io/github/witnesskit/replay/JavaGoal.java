package io.github.witnesskit.replay;

import io.github.witnesskit.Property;
import io.github.witnesskit.io.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a Java property asks of a run.
 *
 * @param violations the names of the throwables' classes that violate it
 */
record JavaGoal(String mainClass, List<String> violations) {
  private static final String ASSERTION = "java.lang.AssertionError";
  private static final String RUNTIME = "java.lang.RuntimeException";
  private static final Pattern ENTRY = Pattern.compile("init\\(\\s*+([^\\s()]+)\\.main\\(");

  /** For a task without a property. */
  static final JavaGoal ANY = new JavaGoal("Main", List.of(ASSERTION, RUNTIME));

  static JavaGoal of(Property property) throws Settled {
    List<String> violations = new ArrayList<>();
    if (property.checks("G assert")) {
      violations.add(ASSERTION);
    }
    if (property.checks("G ! uncaught(" + RUNTIME + ")")) {
      violations.add(RUNTIME);
    }
    if (violations.isEmpty()) {
      throw Settled.undecided(
          "replay checks valid-assert and no-runtime-exception, not "
              + Printable.excerpt(property.specification()));
    }
    Matcher entry = ENTRY.matcher(property.specification());
    return new JavaGoal(entry.find() ? entry.group(1) : ANY.mainClass, violations);
  }
}
