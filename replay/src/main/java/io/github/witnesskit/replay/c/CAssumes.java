package io.github.witnesskit.replay.c;

import io.github.witnesskit.Property;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.source.CExpansion;
import io.github.witnesskit.source.CExpansion.Invocation;
import io.github.witnesskit.source.Scope.Meaning;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;

/**
 * Stands in for the assume and assert functions that a program does not define. Programs declare
 * them with all kinds of parameters, and {@code 1LL << 32} is 0 as an {@code int}. So at each call
 * the compiler picks a test with the declared parameter, which hides the function there.
 */
final class CAssumes {
  private static final String ASSUME = "__VERIFIER_assume";
  static final List<String> NAMES = List.of(ASSUME, "__VERIFIER_assert");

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

  private CAssumes() {}

  /** Those of the functions that a unit gets neither from itself nor from another. */
  static Set<String> missingIn(CExpansion unit, CLibrary library) {
    Set<String> missing = new HashSet<>(NAMES);
    missing.removeAll(library.defined);
    unit.functions().forEach(function -> missing.remove(function.name()));
    return missing;
  }

  /** Turns a call into its test, and the end of the run if that fails. */
  static void replace(
      Invocation call, CExpansion unit, CInsertions insertions, Property property, CTables tables) {
    String name = call.callee();
    String test =
        unit.meaningOf(name, call.span().start()) == Meaning.FUNCTION
            ? "__wk_test_for(" + name + ")"
            : "__wk_test_any";
    String failure =
        name.equals(ASSUME)
            ? "__wk_assume_fails()"
            : property.errorFunctions().isEmpty()
                ? "__wrap_abort()"
                : "__wk_error(" + tables.number(name) + ")";
    int unknown = tables.number("replay does not know the type of the argument of " + name);
    insertions.around(
        call.span(),
        CInsertions.Stratum.SITE,
        "({__auto_type __wk_test = %s; __auto_type %s = __wk_test; int __wk_truth = "
            .formatted(test, name),
        "; if (__wk_truth < 0) __wk_give_up(%s); if (!__wk_truth) %s; 0;})"
            .formatted(unknown, failure));
  }

  /** For the end of a unit: an assertion for each function and type, which fails if they fit. */
  static String questions() {
    StringBuilder out = new StringBuilder(TAKES);
    for (int name = 0; name < NAMES.size(); name++) {
      for (int type = 0; type < TYPES.size(); type++) {
        out.append(CInsertions.tag(new Check(name, type)));
        out.append(
            "_Static_assert(!__wk_takes(%s, %s), \"%s\");"
                .formatted(NAMES.get(name), TYPES.get(type), FITS));
      }
    }
    return out.toString();
  }

  /** The parameter of each function, from the compiler's messages on the {@link #questions}. */
  static Map<String, String> answers(List<String> messages) {
    Map<String, String> parameters = new HashMap<>();
    for (String message : messages) {
      Matcher error = CInsertions.TAGGED_ERROR.matcher(message);
      if (error.matches() && message.contains(FITS)) {
        parameters.putIfAbsent(
            NAMES.get(Integer.parseInt(error.group(1))),
            TYPES.get(Integer.parseInt(error.group(2))));
      }
    }
    return parameters;
  }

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
