package io.github.witnesskit.replay.c.instrument;

import io.github.witnesskit.Property;
import io.github.witnesskit.replay.c.expansion.Expansion;
import io.github.witnesskit.replay.c.expansion.Expansion.Invocation;
import io.github.witnesskit.replay.c.instrument.Insertions.Stratum;
import io.github.witnesskit.replay.c.runtime.Tables;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.source.Scope.Meaning;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Stands in for the assume and assert functions that a program does not define. Programs declare
 * them with all kinds of parameters, and {@code 1LL << 32} is 0 as an {@code int}. So at each call
 * the compiler picks a test with the declared parameter, which hides the function there.
 */
public final class Assumes {
  private static final String ASSUME = "__VERIFIER_assume";
  public static final List<String> NAMES = List.of(ASSUME, "__VERIFIER_assert");

  /** The parameters that have a test. An enum counts as its integer type. */
  private static final List<String> TYPES =
      List.of(
          "int",
          "_Bool",
          "char",
          "signed char",
          "unsigned char",
          "short",
          "unsigned short",
          "unsigned",
          "long",
          "unsigned long",
          "long long",
          "unsigned long long",
          "float",
          "double",
          "long double",
          "void *",
          "const void *");

  /** Tells whether a function may have a parameter. One without a prototype may have several. */
  private static final String TAKES =
      "#define __wk_takes(f, T) __builtin_types_compatible_p(__typeof__(*f), __typeof__(f(0)) (T))\n";

  /** For the start of a unit. A test gives 1 or 0, or -1 if no test has the parameter. */
  static final String TESTS = tests();

  private static final String FITS = "__wk_fits";

  private Assumes() {}

  /** Those of the functions that a unit gets neither from itself nor from another. */
  static Set<String> missingIn(Expansion unit, OutsideNames outside) {
    Set<String> missing = new HashSet<>(NAMES);
    missing.removeAll(outside.defined());
    unit.functions().forEach(function -> missing.remove(function.name()));
    return missing;
  }

  /**
   * Turns a call into its test, and the end of the run if that fails.
   *
   * <pre>{@code
   * __VERIFIER_assume(x > 0)
   *
   * ({ __auto_type __wk_test = __wk_test_for(__VERIFIER_assume);
   *    __auto_type __VERIFIER_assume = __wk_test;
   *    int __wk_truth = __VERIFIER_assume(x > 0);
   *    if (__wk_truth < 0) __wk_give_up(4);
   *    if (!__wk_truth) __wk_assume_fails();
   *    0; })
   * }</pre>
   */
  static void replace(
      Invocation call, Expansion unit, Insertions insertions, Property property, Tables tables) {
    String name = call.callee();
    boolean isDeclared = unit.meaningOf(name, call.span().start()) == Meaning.FUNCTION;
    String test = isDeclared ? "__wk_test_for(" + name + ")" : "__wk_test_any";
    String failure = failure(name, property, tables);
    int unknown = tables.number("replay does not know the type of the argument of " + name);
    insertions.around(
        call.span(),
        Stratum.SITE,
        "({__auto_type __wk_test = %s; __auto_type %s = __wk_test; int __wk_truth = "
            .formatted(test, name),
        "; if (__wk_truth < 0) __wk_give_up(%s); if (!__wk_truth) %s; 0;})"
            .formatted(unknown, failure));
  }

  private static String failure(String function, Property property, Tables tables) {
    if (function.equals(ASSUME)) {
      return "__wk_assume_fails()";
    }
    if (property.errorFunctions().isEmpty()) {
      return "__wrap_abort()";
    }
    return "__wk_error(" + tables.number(function) + ")";
  }

  /**
   * For the end of a unit: an assertion for each function and type, which fails if they fit. Its
   * tag has the numbers of both.
   *
   * <pre>{@code
   * _Static_assert(!__wk_takes(__VERIFIER_assume, long), "__wk_fits");
   * }</pre>
   */
  public static String questions() {
    StringBuilder out = new StringBuilder(TAKES);
    for (int name = 0; name < NAMES.size(); name++) {
      for (int type = 0; type < TYPES.size(); type++) {
        out.append(Tags.of(new Check(name, type)));
        out.append(
            "_Static_assert(!__wk_takes(%s, %s), \"%s\");"
                .formatted(NAMES.get(name), TYPES.get(type), FITS));
      }
    }
    return out.toString();
  }

  /** The parameter of each function, from the compiler's messages on the {@link #questions}. */
  public static Map<String, String> answers(List<String> messages) {
    Map<String, String> parameters = new HashMap<>();
    for (String message : messages) {
      if (message.contains(FITS)) {
        Tags.errorIn(message)
            .map(Tags.TaggedError::check)
            .ifPresent(
                tag -> parameters.putIfAbsent(NAMES.get(tag.probe()), TYPES.get(tag.condition())));
      }
    }
    return parameters;
  }

  /**
   * A test for each type, and a macro that picks one. Only a function without a prototype takes
   * both an int and a long.
   *
   * <pre>{@code
   * static inline int __wk_test_0(int __wk_value) { return __wk_value != 0; }
   * ...
   * #define __wk_test_for(f)
   *   __builtin_choose_expr(__wk_takes(f, int) && __wk_takes(f, long), __wk_test_any,
   *   __builtin_choose_expr(__wk_takes(f, int), __wk_test_0, ... __wk_test_unknown))
   * }</pre>
   */
  private static String tests() {
    StringBuilder out = new StringBuilder(TAKES);
    out.append("static inline int __wk_test_any(_Bool __wk_value) { return __wk_value; }\n");
    out.append("static inline int __wk_test_unknown() { return -1; }\n");
    StringBuilder choice =
        new StringBuilder(
            "__builtin_choose_expr(__wk_takes(f, int) && __wk_takes(f, long), __wk_test_any, ");
    for (int i = 0; i < TYPES.size(); i++) {
      out.append("static inline int __wk_test_").append(i).append('(').append(TYPES.get(i));
      out.append(" __wk_value) { return __wk_value != 0; }\n");
      choice.append("__builtin_choose_expr(__wk_takes(f, ").append(TYPES.get(i));
      choice.append("), __wk_test_").append(i).append(", ");
    }
    choice.append("__wk_test_unknown").append(")".repeat(TYPES.size() + 1));
    return out.append("#define __wk_test_for(f) ").append(choice).append('\n').toString();
  }
}
