package io.github.witnesskit.replay.c.harness;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.c.expansion.Expansion;
import io.github.witnesskit.replay.c.instrument.Assumes;
import io.github.witnesskit.replay.c.instrument.MissingNames;
import io.github.witnesskit.replay.c.instrument.StandIns;
import io.github.witnesskit.replay.run.Input;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.task.TypedValues;
import io.github.witnesskit.text.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Fills in {@code harness.c}. Nothing but numbers, types and the names of functions gets in. */
final class HarnessSource {
  private final List<Expansion> units;
  private final Property property;
  private final DataModel model;
  private final Set<String> defined = new HashSet<>();
  private final Map<String, CNondetType> nondet = new TreeMap<>();
  private final List<Trace.InputCall> inputs;

  private final Set<String> stubbed = new TreeSet<>();

  HarnessSource(
      List<Expansion> units, List<Trace.InputCall> inputs, Property property, DataModel model) {
    this.inputs = inputs;
    this.units = units;
    this.property = property;
    this.model = model;
    for (Expansion unit : units) {
      unit.functions().forEach(function -> defined.add(function.name()));
      nondet.putAll(unit.nondetFunctions());
    }
    nondet.keySet().removeAll(defined);
  }

  boolean defines(String function) {
    return defined.contains(function);
  }

  /** Whether the program names a function, and has no body for it. */
  boolean leavesUndefined(String function) {
    return !defines(function) && units.stream().anyMatch(unit -> unit.text().contains(function));
  }

  /** Whether the compiler must tell the harness of each call, as the program has its own. */
  boolean watchesErrorFunction() {
    return property.errorFunctions().stream().anyMatch(this::defines);
  }

  /** Takes what the linker has missed. False if none of it gets a new stub. */
  boolean addStubs(List<String> missed) {
    return stubbed.addAll(missed.stream().filter(name -> !defines(name)).toList());
  }

  /** The source, with these parameters for the assume and the assert function. */
  String text(Map<String, String> parameters) throws IOException {
    String harness = Trial.resource(HarnessSource.class, "harness.c");
    for (String name : Assumes.NAMES) {
      harness = harness.replace("/*" + name + "*/", parameters.getOrDefault(name, "int"));
    }
    boolean countsLeaks =
        property.has(Property.Kind.VALID_MEMTRACK) || property.has(Property.Kind.VALID_MEMCLEANUP);
    List<Trace.InputCall> ofNondet = new ArrayList<>();
    Map<String, List<Trace.InputCall>> ofStubs = new HashMap<>();
    for (Trace.InputCall input : inputs) {
      Optional<String> stub =
          input.call().flatMap(Construct.Call::callee).filter(stubbed::contains);
      stub.map(name -> ofStubs.computeIfAbsent(name, none -> new ArrayList<>()))
          .orElse(ofNondet)
          .add(input);
    }
    StringBuilder functions = new StringBuilder(definitions());
    for (String name : stubbed) {
      functions.append(stub(name, ofStubs.getOrDefault(name, List.of())));
    }
    return harness
        .replace("/*LEAKS*/", countsLeaks ? "1" : "0")
        .replace("/*FUNCTIONS*/\n", functions + watchedFunctions())
        .replace("/*VALUES*/", table(ofNondet));
  }

  /**
   * A line for each function, with the template's macros.
   *
   * <pre>{@code
   * REAL(float, __VERIFIER_nondet_float)
   * INTEGER(short, __VERIFIER_nondet_short)
   * }</pre>
   */
  private String definitions() {
    StringBuilder out = new StringBuilder();
    nondet.forEach(
        (name, type) -> {
          if (type.isFloating()) {
            out.append("REAL(" + type + ", " + name + ")\n");
          } else if (StandIns.exists(type, model)) {
            out.append("INTEGER(" + type + ", " + name + ")\n");
          }
        });
    return out.toString();
  }

  /**
   * As in replay, a variable is zero, and a function returns the numbers of its calls.
   *
   * <pre>{@code
   * STUB(void, panic) { abort(); }
   * OUTSIDE(long long, bits, probe, {42ULL, 0, 42.0},)
   * }</pre>
   */
  private String stub(String name, List<Trace.InputCall> calls) throws InputException {
    if (MissingNames.isVariable(name, units)) {
      return MissingNames.storageOf(name, units)
          + "long double stub_%s[1 << 16] __asm__(\"%1$s\");\n".formatted(name);
    }
    if (property.errorFunctions().contains(name)) {
      return "STUB(void, %s) { fail(\"%1$s\"); }\n".formatted(name);
    }
    if (units.stream().anyMatch(unit -> unit.neverReturning().contains(name))) {
      return "STUB(void, %s) { abort(); }\n".formatted(name);
    }
    Value.Type type =
        calls.stream()
            .findFirst()
            .flatMap(Trace.InputCall::value)
            .map(Value::type)
            .orElse(Value.Type.LONG);
    String result =
        switch (type) {
          case FLOAT -> "float, real";
          case DOUBLE -> "double, real";
          default -> "long long, bits";
        };
    return "OUTSIDE(" + result + ", " + name + ",\n" + table(calls) + ")\n";
  }

  private String table(List<Trace.InputCall> calls) throws InputException {
    StringBuilder table = new StringBuilder();
    for (Trace.InputCall call : calls) {
      Value value = call.value().orElse(Value.of(call.memory()));
      // A given value without a line is one that the witness states, and no run has taken.
      boolean isOnlyStated = call.given() && call.line().isEmpty();
      table.append(entry(isOnlyStated ? fitted(value) : value, Input.of(value).real()));
    }
    return table.toString();
  }

  /** {@code WATCH(reach_error)}, if the program has a body for that. */
  private String watchedFunctions() {
    return property.errorFunctions().stream()
        .filter(name -> units.stream().anyMatch(unit -> unit.exports().contains(name)))
        .findFirst()
        .map(name -> "WATCH(" + name + ")\n")
        .orElse("");
  }

  private Value fitted(Value value) throws InputException {
    return new TreeSet<>(nondet.values())
        .stream()
            .flatMap(type -> TypedValues.fit(type, value, model).stream())
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException(
                        Code.WRONG_TYPE,
                        Place.NONE,
                        "no nondet function of the task can return "
                            + Printable.excerpt(value.literal())));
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
  private static String entry(Value value, double real) {
    long bits = Input.of(value).bits();
    if (value.doubleValue() < 0) {
      return "  {" + bits + "ULL, 1, " + literal(real) + "},\n";
    }
    return "  {" + Long.toUnsignedString(bits) + "ULL, 0, " + literal(real) + "},\n";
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
