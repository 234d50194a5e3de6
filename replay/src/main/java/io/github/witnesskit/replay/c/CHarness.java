package io.github.witnesskit.replay.c;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.replay.run.Input;
import io.github.witnesskit.source.CNondetType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Fills in {@code harness.c}. Nothing but numbers, types and the names of nondet functions gets in.
 */
final class CHarness {
  private CHarness() {}

  /** The parameters are the types that the assume and assert functions are declared with. */
  static String text(
      Map<String, CNondetType> functions,
      Map<String, String> parameters,
      List<Value> values,
      DataModel model)
      throws IOException {
    Set<CNondetType> types = new TreeSet<>(functions.values());
    StringBuilder table = new StringBuilder();
    for (Value value : values) {
      table.append(entry(value, types, model));
    }
    StringBuilder definitions = new StringBuilder();
    functions.forEach(
        (name, type) -> {
          // ILP32 has no 128-bit integers, so a program that compiles does not call these.
          if (model == DataModel.LP64 || type.width(model) < 128) {
            definitions
                .append(type.isFloating() ? "REAL(" : "INTEGER(")
                .append(type + ", " + name + ")\n");
          }
        });
    String harness = CRuntime.resource("harness.c");
    for (String name : CAssumes.NAMES) {
      harness = harness.replace("/*" + name + "*/", parameters.getOrDefault(name, "int"));
    }
    return harness.replace("/*FUNCTIONS*/\n", definitions).replace("/*VALUES*/", table);
  }

  private static String entry(Value value, Set<CNondetType> types, DataModel model)
      throws InputException {
    Value fitting =
        types.stream()
            .flatMap(type -> type.fit(value, model).stream())
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException(
                        Code.WRONG_TYPE,
                        Place.NONE,
                        "no nondet function of the task can return "
                            + Printable.excerpt(value.literal())));
    long bits = Input.of(fitting).bits();
    boolean negative = fitting.doubleValue() < 0;
    return "  {"
        + (negative ? Long.toString(bits) : Long.toUnsignedString(bits))
        + "ULL, "
        + (negative ? 1 : 0)
        + ", "
        + literal(Input.of(value).real())
        + "},\n";
  }

  private static String literal(double real) {
    if (Double.isFinite(real)) {
      return Double.toString(real);
    }
    return Double.isNaN(real) ? "__builtin_nan(\"\")" : (real < 0 ? "-" : "") + "__builtin_inf()";
  }
}
