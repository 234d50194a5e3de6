package io.github.witnesskit.convert;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Violation;
import io.github.witnesskit.edge.Edge;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.resolve.java.JavaTaskIndex;
import io.github.witnesskit.resolve.java.Targets;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Range;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.task.TaskSources;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The places that can violate the property, for a witness that names only a line or nothing. */
final class ViolationPlaces {
  private static final Pattern ASSERT_FALSE = Pattern.compile("assert[\\s(]+false[\\s)]*[;:]");

  /** The closing brace of main is a statement too. */
  private static final Pattern PLAIN_END = Pattern.compile("return\\s*\\d*\\s*;|}");

  private final Resolver resolver;
  private final Repetition repetition;
  private final Set<Property.Kind> kinds;

  ViolationPlaces(Resolver resolver, Repetition repetition) {
    this.repetition = repetition;
    this.resolver = resolver;
    kinds = resolver.property().map(Property::kinds).orElse(Set.of());
  }

  /**
   * The place on a line; empty if it has none.
   *
   * @throws InputException if it has several, or a run may pass it and fail elsewhere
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
    if (found.isEmpty()) {
      return Optional.empty();
    }
    Construct place = found.get(0);
    if (!isOnlyPlace(place) && !alwaysFails(place, edge) && !isLastPlace(place, edge)) {
      throw Refusals.inexpressible(
          edge.location(), "the violation may be at the last edge or at a later place");
    }
    boolean isJava = resolver.language() == Language.JAVA;
    return Optional.of(isJava ? Targets.placeOf(place, edge.outline()) : place);
  }

  private boolean isOnlyPlace(Construct place) throws InputException {
    return all().equals(List.of(place));
  }

  /** Whether the line starts with {@code reach_error();} or {@code assert false;}. */
  private boolean alwaysFails(Construct place, Edge edge) throws InputException {
    List<Construct.Statement> statements = edge.statements();
    if (statements.isEmpty() || statements.get(0).startOffset() != place.startOffset()) {
      return false;
    }
    if (place instanceof Construct.Call call) {
      return !call.isHidden();
    }
    String text = TaskSources.textOf(place.file()).content();
    return isNamed(place)
        && ASSERT_FALSE.matcher(text).region(place.startOffset(), place.endOffset()).lookingAt();
  }

  /** Whether it runs once in main, and all that a run can still do is known to violate nothing. */
  private boolean isLastPlace(Construct place, Edge edge) throws InputException {
    Construct.Function main = edge.innermostFunction().orElse(null);
    boolean mayFailAtExit =
        kinds.contains(Property.Kind.VALID_MEMTRACK)
            || kinds.contains(Property.Kind.VALID_MEMCLEANUP);
    if (main == null || mayFailAtExit || !repetition.runsOnce(place)) {
      return false;
    }
    Range rest = new Range(edge.statements().get(0).range().start(), main.range().end());
    Outline outline = edge.outline();
    for (Construct.Call call : outline.calls().startingIn(rest)) {
      if (!call.equals(place) && call.nondetType().isEmpty()) {
        return false;
      }
    }
    for (Construct.Statement statement : outline.statements().startingIn(rest)) {
      if (!statement.equals(place) && mayViolate(statement)) {
        return false;
      }
    }
    return true;
  }

  /** Apart from its calls. Where nothing marks a violation, only {@code return 0;} is safe. */
  private boolean mayViolate(Construct.Statement statement) throws InputException {
    if (hasNamedPlaces()) {
      return isNamed(statement);
    }
    String text = TaskSources.textOf(statement.file()).content();
    return statement.form() != Form.BLOCK
        && !PLAIN_END
            .matcher(text)
            .region(statement.startOffset(), statement.endOffset())
            .matches();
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
    return kinds.contains(Property.Kind.VALID_ASSERT) && form.throwsItself();
  }
}
