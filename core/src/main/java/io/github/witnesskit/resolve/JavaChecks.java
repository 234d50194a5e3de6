package io.github.witnesskit.resolve;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Violation;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.java.JavaTaskIndex;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.text.Printable;
import io.github.witnesskit.validators.ValidatorLimit;
import java.util.Optional;

/** Reports what keeps a Java witness from scoring, although the format allows it. */
final class JavaChecks {
  private JavaChecks() {}

  /** The throwable must violate the property: an ArithmeticException is no failed assertion. */
  static void check(
      Violation violation,
      Optional<Property> property,
      JavaTaskIndex index,
      Diagnostics diagnostics) {
    if (property.isEmpty() || !property.get().unknownFormulas().isEmpty()) {
      return;
    }
    boolean assertions = property.get().has(Property.Kind.VALID_ASSERT);
    boolean exceptions = property.get().has(Property.Kind.NO_RUNTIME_EXCEPTION);
    if (!assertions && !exceptions) {
      return;
    }
    Class<?> thrown = null;
    for (String name : violation.throwable()) {
      thrown = index.ancestorInJdk(name).orElse(null);
      if (thrown != null) {
        break;
      }
    }
    if (thrown == null) {
      return;
    }
    boolean failsAssertion = assertions && AssertionError.class.isAssignableFrom(thrown);
    boolean throwsAtRuntime = exceptions && RuntimeException.class.isAssignableFrom(thrown);
    if (failsAssertion) {
      Place caught = index.catchOfAssertion(violation.frames()).orElse(null);
      if (caught != null) {
        diagnostics.add(ValidatorLimit.CAUGHT_ASSERTION.at(caught));
      }
    } else if (!throwsAtRuntime) {
      diagnostics.error(
          Code.WRONG_PROPERTY,
          Place.NONE,
          Printable.excerpt(violation.throwable().get(0))
              + " does not violate "
              + (assertions ? "valid-assert" : "no-runtime-exception")
              + ", so no validator confirms this witness; is this the property that was verified?");
    }
  }

  /** Notes a nondet call that JLiSA-Wit looks for on another line than the format names. */
  static void check(
      Construct.Call call, Location at, JavaTaskIndex index, Diagnostics diagnostics) {
    if (index.facts().openingLine(call) != at.line()) {
      diagnostics.add(ValidatorLimit.CALL_OVER_LINES.at(at.place()));
    }
  }
}
