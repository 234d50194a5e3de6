package io.github.witnesskit.graphml;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Printable;
import java.util.List;
import java.util.Optional;

/** Finds what makes wit4java replay another value than a Java witness means, or none. */
final class Wit4javaRules {
  private final Graph graph;
  private final Diagnostics findings;
  private int lastOrder;

  Wit4javaRules(Graph graph, Diagnostics findings) {
    this.graph = graph;
    this.findings = findings;
  }

  /** Checks the next edge with an assumption. One on a variable may be about a mere temporary. */
  void check(Graph.Edge edge, Constraint constraint, boolean ofResult) {
    String text = graph.get(edge, Key.ASSUMPTION).orElse("");
    Severity severity = ofResult ? Severity.ERROR : Severity.WARNING;
    for (Key key : List.of(Key.ORIGIN_FILE, Key.START_LINE, Key.ASSUMPTION, Key.SCOPE)) {
      Integer line = graph.oddKeys.remove(key);
      if (line != null) {
        report(
            severity,
            Place.of(graph.name, line),
            "does not know this key; write attr.name=\""
                + key.attributeName
                + "\" attr.type=\""
                + key.type
                + "\"");
      }
    }
    if (ofResult || constraint instanceof Constraint.Variable) {
      problem(edge, text, constraint)
          .ifPresent(problem -> report(severity, graph.placeOf(edge, Key.ASSUMPTION), problem));
      lastOrder = edge.source.order;
    }
  }

  private Optional<String> problem(Graph.Edge edge, String text, Constraint constraint) {
    Value value = constraint instanceof Constraint.OneValue one ? one.value() : null;
    String file = edge.data.getOrDefault(Key.ORIGIN_FILE, "");
    String stem = file.substring(file.lastIndexOf('/') + 1).replace(".java", "");
    if (value == null) {
      return Optional.of(
          "needs one value, not " + Printable.excerpt(text) + "; write \\result = VALUE;");
    }
    if (!Assumptions.suitsWit4java(text, value)) {
      return Optional.of(
          "misreads "
              + Printable.excerpt(text)
              + "; write "
              + Printable.excerpt(Assumptions.write(constraint, Language.JAVA)));
    }
    Value.Type type =
        graph
            .get(edge, Key.RESULT_FUNCTION)
            .flatMap(name -> Value.Type.named(name.substring(name.lastIndexOf('.') + 1)))
            .orElse(null);
    if (type != null && misreadsAs(type, value)) {
      return Optional.of(
          "cannot read "
              + value.literal()
              + " as "
              + type
              + "; write "
              + (type == Value.Type.BOOLEAN ? "true" : "it without a point"));
    }
    if (file.isEmpty()) {
      return Optional.of("needs an originfile on each edge with a value; add it");
    }
    if (!graph.get(edge, Key.SCOPE).orElse("").contains(stem)) {
      return Optional.of(
          "drops a value whose assumption.scope does not hold "
              + stem
              + "; write java::L"
              + stem
              + ";");
    }
    return edge.source.order < lastOrder
        ? Optional.of(
            "feeds values in the order in which their nodes are declared; declare them along the path")
        : Optional.empty();
  }

  /** It takes any word but true for false, and no point in an integer. */
  private static boolean misreadsAs(Value.Type type, Value written) {
    return type == Value.Type.BOOLEAN
        ? written.type() != Value.Type.BOOLEAN && written.doubleValue() == 1
        : written.type() == Value.Type.DOUBLE
            && type != Value.Type.DOUBLE
            && type != Value.Type.FLOAT
            && written.as(type).isPresent();
  }

  private void report(Severity severity, Place place, String problem) {
    findings.add(new Diagnostic(severity, Code.WIT4JAVA_MISREADS, place, "wit4java " + problem));
  }
}
