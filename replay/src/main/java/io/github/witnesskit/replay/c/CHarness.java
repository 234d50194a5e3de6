package io.github.witnesskit.replay.c;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.child.Script.Site;
import io.github.witnesskit.source.CIndex;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Fills in {@code harness.c}. Nothing but numbers and the names of nondet functions gets in. */
@SuppressWarnings("EnumOrdinal") // The numbers of the types mean nothing outside one harness.
final class CHarness {
  private final DataModel model;
  private final Map<String, CNondetType> functions = new TreeMap<>();
  private final StringBuilder steps = new StringBuilder();

  /** Defines each nondet function that the sources mention, if its type is known. */
  CHarness(CIndex index, DataModel model) throws InputException {
    this.model = model;
    for (SourceFile file : index.sources().files()) {
      functions.putAll(index.nondetFunctions(file));
    }
  }

  /** The types of all its functions. */
  Collection<CNondetType> types() {
    return functions.values();
  }

  /** Adds the next value. Returns false if none of the types holds it. */
  boolean add(Site pattern, Value value, Collection<CNondetType> types) {
    int mask = 0;
    long bits = 0;
    double real = 0;
    boolean negative = false;
    for (CNondetType type : types) {
      Value typed = type.fit(value, model).orElse(null);
      if (typed != null) {
        mask |= 1 << type.ordinal();
        real = type.isFloating() ? typed.doubleValue() : real;
        bits = type.isFloating() ? bits : typed.bits();
        negative = typed.doubleValue() < 0;
      }
    }
    steps
        .append("  {" + (negative ? Long.toString(bits) : Long.toUnsignedString(bits)) + "ULL")
        .append(", " + (negative ? 1 : 0) + ", " + literal(real) + ", " + mask + ", ")
        .append(place(pattern) + "},\n");
    return mask != 0;
  }

  /**
   * The source.
   *
   * @param sites those of the instrumented copy, which counts them from 1
   */
  String text(List<Site> sites) throws IOException {
    StringBuilder table = new StringBuilder();
    sites.forEach(site -> table.append("  " + place(site) + ",\n"));
    StringBuilder definitions = new StringBuilder();
    functions.forEach(
        (name, type) -> {
          // ILP32 has no 128-bit integers, so a program that compiles does not call these.
          if (model == DataModel.LP64 || type.width(model) < 128) {
            definitions.append(type.isFloating() ? "REAL(" : "INTEGER(");
            definitions.append(type + ", " + name + ", " + type.ordinal() + ")\n");
          }
        });
    try (InputStream template = requireNonNull(CHarness.class.getResourceAsStream("harness.c"))) {
      return new String(template.readAllBytes(), UTF_8)
          .replace("/*FUNCTIONS*/\n", definitions)
          .replace("/*SITES*/", table)
          .replace("/*STEPS*/", steps);
    }
  }

  private static String place(Site at) {
    return "{" + at.file() + ", " + at.startLine() + ", " + at.line() + ", " + at.column() + "}";
  }

  private static String literal(double real) {
    if (Double.isFinite(real)) {
      return Double.toString(real);
    }
    return Double.isNaN(real) ? "__builtin_nan(\"\")" : (real < 0 ? "-" : "") + "__builtin_inf()";
  }
}
