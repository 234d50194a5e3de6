package io.github.witnesskit.convert;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Violation;
import io.github.witnesskit.edge.Edge;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.resolve.java.JavaTaskIndex;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The places that can violate the property, for a witness that names only a line or nothing. */
final class ViolationPlaces {
  private final Resolver resolver;
  private final Set<Property.Kind> kinds;

  ViolationPlaces(Resolver resolver) {
    this.resolver = resolver;
    kinds = resolver.property().map(Property::kinds).orElse(Set.of());
  }

  /**
   * The place on a line; empty if it has none.
   *
   * @throws InputException if it has several
   */
  Optional<Construct> on(Edge edge) throws InputException {
    List<Construct> found = new ArrayList<>(edge.callsOnLine());
    found.addAll(edge.statements());
    found.removeIf(construct -> !isNamed(construct));
    if (found.isEmpty() && all().isEmpty()) {
      found.addAll(statementsThatMayFail(edge));
    }
    if (found.size() > 1) {
      throw Refusals.inexpressible(
          edge.location(), "more than one place on the last edge's line can violate the property");
    }
    return found.stream().findFirst();
  }

  /**
   * The one place in the program.
   *
   * @throws InputException unless there is known to be just one
   */
  Construct theOnly(Location lastEdge) throws InputException {
    List<Construct> all = all();
    if (all.size() != 1) {
      throw Refusals.inexpressible(
          lastEdge,
          "the graph does not say where the violation is, and the program has no single place for it");
    }
    return all.get(0);
  }

  /**
   * Any plain statement may overflow, or fail in a macro. A condition that has its line to itself,
   * as {@code if (x + 1 > 0)} may, is no candidate: tools also end a graph at the test that leads
   * to the violation.
   */
  private List<? extends Construct> statementsThatMayFail(Edge edge) throws InputException {
    List<Construct.Statement> statements = edge.statements();
    if (statements.size() > 1 && resolver.index() instanceof JavaTaskIndex java) {
      CallSite site = CallSite.inFile(statements.get(0).file().name(), edge.location().line());
      return java.violating(Violation.at(site), List.of(), new Diagnostics()).constructs();
    }
    boolean ignoresConditions = statements.size() == 1 || hasNamedPlaces();
    if (ignoresConditions) {
      return statements.stream().filter(statement -> statement.form() != Form.OTHER).toList();
    }
    return statements;
  }

  /** {@code reach_error()} or {@code assert} marks the place. Nothing marks an overflow. */
  private boolean hasNamedPlaces() {
    return kinds.equals(Set.of(Property.Kind.UNREACH_CALL))
        || kinds.equals(Set.of(Property.Kind.VALID_ASSERT));
  }

  /** Each place that can violate the property; empty unless the property names its places. */
  private List<Construct> all() throws InputException {
    if (!hasNamedPlaces()) {
      return List.of();
    }
    List<Construct> all = new ArrayList<>();
    for (SourceFile file : resolver.index().sources().files()) {
      Outline outline = resolver.index().outline(file);
      Stream.concat(outline.calls().all().stream(), outline.statements().all().stream())
          .filter(this::isNamed)
          .forEach(all::add);
    }
    return all;
  }

  /**
   * A call of an error function; for valid-assert an assertion, or a throw, which may throw its
   * error.
   */
  private boolean isNamed(Construct construct) {
    if (construct instanceof Construct.Call call) {
      return kinds.contains(Property.Kind.UNREACH_CALL)
          && call.callee().filter(resolver.errorFunctions()::contains).isPresent();
    }
    Form form = ((Construct.Statement) construct).form();
    return kinds.contains(Property.Kind.VALID_ASSERT)
        && (form == Form.ASSERT || form == Form.THROW);
  }
}
