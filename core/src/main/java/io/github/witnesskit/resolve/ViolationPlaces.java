package io.github.witnesskit.resolve;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Violation;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.JavaIndex;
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
  Optional<Construct> on(Location line) throws InputException {
    Outline outline = resolver.index().outline(resolver.requireLine(line));
    List<Construct> found = new ArrayList<>(outline.calls().touching(line.line()));
    found.addAll(Pointing.statementsRunning(outline, line.line()));
    found.removeIf(construct -> !isNamed(construct));
    if (found.isEmpty() && (!hasNamedPlaces() || all().isEmpty())) {
      found.addAll(statementsThatMayFail(line, outline));
    }
    if (found.size() > 1) {
      throw Converted.refusal(
          line, "more than one place on the last edge's line can violate the property");
    }
    return found.stream().findFirst();
  }

  /**
   * The one place in the program.
   *
   * @throws InputException unless there is known to be just one
   */
  Construct theOnly(Location lastEdge) throws InputException {
    List<Construct> all = hasNamedPlaces() ? all() : List.of();
    if (all.size() != 1) {
      throw Converted.refusal(
          lastEdge,
          "the graph does not say where the violation is, and the program has no single place for it");
    }
    return all.get(0);
  }

  /**
   * Any plain statement may overflow, or fail in a macro. A condition alone may only lead there.
   */
  private List<? extends Construct> statementsThatMayFail(Location line, Outline outline)
      throws InputException {
    List<Construct.Statement> statements = Pointing.statementsRunning(outline, line.line());
    if (statements.size() > 1 && resolver.index() instanceof JavaIndex java) {
      CallSite site = CallSite.inFile(statements.get(0).file().name(), line.line());
      return java.violating(Violation.at(site), List.of(), new Diagnostics()).constructs();
    }
    boolean conditionCannotFail = statements.size() == 1 || hasNamedPlaces();
    return statements.stream()
        .filter(statement -> !conditionCannotFail || statement.form() != Form.OTHER)
        .toList();
  }

  private boolean hasNamedPlaces() {
    return kinds.equals(Set.of(Property.Kind.UNREACH_CALL))
        || kinds.equals(Set.of(Property.Kind.VALID_ASSERT));
  }

  private List<Construct> all() throws InputException {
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
