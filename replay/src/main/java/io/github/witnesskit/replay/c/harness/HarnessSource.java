package io.github.witnesskit.replay.c.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.c.compiler.Preprocessor;
import io.github.witnesskit.replay.c.instrument.Assumes;
import io.github.witnesskit.replay.c.instrument.StandIns;
import io.github.witnesskit.replay.run.Input;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.task.TypedValues;
import io.github.witnesskit.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Fills in {@code harness.c}. Nothing but numbers, types and the names of nondet functions gets in.
 */
public final class HarnessSource {
  private HarnessSource() {}

  /**
   * The harness for the nondet functions of a program. The preprocessor finds out with which
   * parameter the program declares {@code __VERIFIER_assume} and {@code __VERIFIER_assert}.
   */
  public static String text(
      Map<String, CNondetType> functions,
      Preprocessor preprocessor,
      List<Value> values,
      DataModel model)
      throws IOException {
    Map<String, String> parameters =
        Assumes.answers(preprocessor.errorsAfterEachUnit(Assumes.questions()));
    Set<CNondetType> types = new TreeSet<>(functions.values());
    StringBuilder table = new StringBuilder();
    for (Value value : values) {
      table.append(entry(value, types, model));
    }
    String harness = template();
    for (String name : Assumes.NAMES) {
      harness = harness.replace("/*" + name + "*/", parameters.getOrDefault(name, "int"));
    }
    return harness
        .replace("/*FUNCTIONS*/\n", definitions(functions, model))
        .replace("/*VALUES*/", table);
  }

  private static String template() throws IOException {
    try (InputStream in = requireNonNull(HarnessSource.class.getResourceAsStream("harness.c"))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  /**
   * A line for each function, with the template's macros.
   *
   * <pre>{@code
   * REAL(float, __VERIFIER_nondet_float)
   * INTEGER(int, __VERIFIER_nondet_int)
   * }</pre>
   */
  private static String definitions(Map<String, CNondetType> functions, DataModel model) {
    StringBuilder definitions = new StringBuilder();
    functions.forEach(
        (name, type) -> {
          if (StandIns.exists(type, model)) {
            String macro = type.isFloating() ? "REAL" : "INTEGER";
            definitions.append(macro + "(" + type + ", " + name + ")\n");
          }
        });
    return definitions.toString();
  }

  /**
   * A row of the table: the bits, whether they are negative, and the value as a double. For 42 and
   * -7:
   *
   * <pre>{@code
   * {42ULL, 0, 42.0},
   * {-7ULL, 1, -7.0},
   * }</pre>
   */
  private static String entry(Value value, Set<CNondetType> types, DataModel model)
      throws InputException {
    Value fitting =
        types.stream()
            .flatMap(type -> TypedValues.fit(type, value, model).stream())
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException(
                        Code.WRONG_TYPE,
                        Place.NONE,
                        "no nondet function of the task can return "
                            + Printable.excerpt(value.literal())));
    long bits = Input.of(fitting).bits();
    String real = literal(Input.of(value).real());
    if (fitting.doubleValue() < 0) {
      return "  {" + bits + "ULL, 1, " + real + "},\n";
    }
    return "  {" + Long.toUnsignedString(bits) + "ULL, 0, " + real + "},\n";
  }

  private static String literal(double real) {
    if (Double.isFinite(real)) {
      return Double.toString(real);
    }
    if (Double.isNaN(real)) {
      return "__builtin_nan(\"\")";
    }
    return real < 0 ? "-__builtin_inf()" : "__builtin_inf()";
  }
}
