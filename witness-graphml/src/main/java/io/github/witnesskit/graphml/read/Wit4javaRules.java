package io.github.witnesskit.graphml.read;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.graphml.spelling.Assumptions;
import io.github.witnesskit.graphml.spelling.Key;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.text.Printable;
import java.util.List;
import java.util.Optional;

/** Finds what makes wit4java replay another value than a Java witness means, or none. */
final class Wit4javaRules {
  private final Graph graph;
  private final Diagnostics findings;

  /** The {@link Graph.Node#order} of the node before the latest value. */
  private int lastOrder;

  Wit4javaRules(Graph graph, Diagnostics findings) {
    this.graph = graph;
    this.findings = findings;
  }

  /**
   * Checks the next waypoint. A fault in a variable's value only warns, as it may be a temporary's.
   */
  void check(Graph.Edge edge, Waypoint waypoint) {
    if (waypoint instanceof Waypoint.FunctionReturn call) {
      checkKeys(Severity.ERROR);
      checkValue(edge, call.constraint(), Severity.ERROR);
    } else if (waypoint instanceof Waypoint.Assumption assumption) {
      checkKeys(Severity.WARNING);
      if (assumption.constraint() instanceof Constraint.Variable) {
        checkValue(edge, assumption.constraint(), Severity.WARNING);
      }
    }
  }

  /** Reports each odd key that a value needs, once. */
  private void checkKeys(Severity severity) {
    for (Key key : List.of(Key.ORIGIN_FILE, Key.START_LINE, Key.ASSUMPTION, Key.SCOPE)) {
      Integer line = graph.oddKeys.remove(key);
      if (line != null) {
        report(
            severity,
            Place.of(graph.name, line),
            "does not know this key; write attr.name=\"%s\" attr.type=\"%s\""
                .formatted(key.attributeName, key.type));
      }
    }
  }

  private void checkValue(Graph.Edge edge, Constraint constraint, Severity severity) {
    problem(edge, graph.get(edge, Key.ASSUMPTION).orElse(""), constraint)
        .ifPresent(problem -> report(severity, graph.placeOf(edge, Key.ASSUMPTION), problem));
    lastOrder = edge.source.order;
  }

  private Optional<String> problem(Graph.Edge edge, String text, Constraint constraint) {

    String file = edge.data.getOrDefault(Key.ORIGIN_FILE, "");
    String stem = file.substring(file.lastIndexOf('/') + 1).replace(".java", "");
    if (!(constraint instanceof Constraint.OneValue one)) {
      return Optional.of(
          "needs one value, not " + Printable.excerpt(text) + "; write \\result = VALUE;");
    }
    Value value = one.value();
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
    if (edge.source.order < lastOrder) {
      return Optional.of(
          "feeds values in the order in which their nodes are declared; declare them along the path");
    }
    return Optional.empty();
  }

  /** It takes the 1 of {@code b = 1} for false, and fails on the point of {@code i = 1.0}. */
  private static boolean misreadsAs(Value.Type type, Value written) {
    if (type == Value.Type.BOOLEAN) {
      return written.type() != Value.Type.BOOLEAN && written.doubleValue() == 1;
    }
    if (type == Value.Type.DOUBLE || type == Value.Type.FLOAT) {
      return false;
    }
    return written.type() == Value.Type.DOUBLE && written.as(type).isPresent();
  }

  private void report(Severity severity, Place place, String problem) {
    findings.add(new Diagnostic(severity, Code.WIT4JAVA_MISREADS, place, "wit4java " + problem));
  }
}
