package io.github.witnesskit.resolve;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.resolve.java.JavaTaskIndex;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.NondetType;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.task.Candidates;
import io.github.witnesskit.task.TaskIndex;
import io.github.witnesskit.task.TaskSources;
import io.github.witnesskit.task.TypedValues;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * Finds places in a task's sources. It needs no hashes, property or data model, though the last two
 * can tell more. Safe for several threads.
 */
public final class Resolver {
  private final TaskIndex index;
  private final Optional<Property> property;
  private final Optional<DataModel> dataModel;

  private Resolver(TaskIndex index, Optional<Property> property, Optional<DataModel> dataModel) {
    this.index = index;
    this.property = property;
    this.dataModel = dataModel;
  }

  /**
   * Lists the task's files, and reads none.
   *
   * @throws InputException if its inputs hold no source
   */
  public static Resolver of(Task task) throws InputException {
    TaskSources sources = TaskSources.of(task);
    TaskIndex index =
        task.language() == Language.C ? new CTaskIndex(sources) : new JavaTaskIndex(sources);
    return new Resolver(index, Optional.empty(), task.dataModel());
  }

  /** A resolver on the same index, which takes from a witness's metadata what this one lacks. */
  public Resolver with(Metadata metadata) {
    return new Resolver(index, property.or(metadata::property), dataModel.or(metadata::dataModel));
  }

  public TaskIndex index() {
    return index;
  }

  /** The source that a location names. */
  public Optional<SourceFile> fileOf(Location location) {
    return location.isAnywhere() ? Optional.empty() : index.sources().fileOf(location);
  }

  /** Whether a whole line is in JBMC's models of the JDK, which its witnesses run through. */
  public boolean isInJdk(Location at) {
    if (!at.isWholeLine() || language() != Language.JAVA) {
      return false;
    }
    boolean namesModel = at.file().startsWith("java/") || at.file().startsWith("org/cprover/");
    return namesModel && fileOf(at).isEmpty();
  }

  /**
   * A waypoint for each event up to the first that is lost, and then the target if it has a place.
   *
   * @param skipped prefixes of the Java classes that cannot hold the target
   */
  public List<Waypoint> waypoints(
      Counterexample counterexample, List<String> skipped, Diagnostics diagnostics) {
    return new EventResolver(this, diagnostics).waypoints(counterexample, skipped);
  }

  /**
   * The rule for a target on every route: the constructs that a reported violation can mean. These
   * are statements, full expressions, and calls of C's error function.
   *
   * @param skipped prefixes of the Java classes that cannot hold the target
   * @throws InputException if the violation has no known place in the task
   */
  public Candidates<Construct> violating(
      Violation violation, List<String> skipped, Diagnostics diagnostics) throws InputException {
    if (index instanceof CTaskIndex c) {
      return c.violating(violation, violatedPart(violation), diagnostics);
    }
    return ((JavaTaskIndex) index).violating(violation, skipped, diagnostics);
  }

  /** Of memory safety, only the part that is violated. Without a property, SV-COMP's usual one. */
  private Property violatedPart(Violation violation) {
    Property whole = property.orElse(Property.UNREACH_CALL);
    Property.Kind part = violation.violated().orElse(null);
    if (part == Property.Kind.VALID_FREE && whole.has(part)) {
      return Property.VALID_FREE;
    }
    if (part == Property.Kind.VALID_DEREF && whole.has(part)) {
      return Property.VALID_DEREF;
    }
    if (violation.isInvalidAccess() && whole.has(Property.Kind.VALID_MEMTRACK)) {
      return Property.of(Property.VALID_FREE + "\n" + Property.VALID_DEREF);
    }
    return whole;
  }

  /**
   * What a waypoint's location means by the format's rules: the construct at its column, the
   * leftmost on its line, or for a whole line each that suits it. Empty if there is none.
   *
   * @throws InputException if its file cannot be read or does not parse
   */
  public List<? extends Construct> constructsOf(Waypoint waypoint) throws InputException {
    return new Pointing(this, waypoint).meant();
  }

  /** All constructs on a waypoint's line at which one of its type can point, from left to right. */
  public List<? extends Construct> suitableFor(Waypoint waypoint) throws InputException {
    return new Pointing(this, waypoint).suitable();
  }

  /** Whether a waypoint says that its call starts a thread, or the sources do. */
  public boolean startsThread(Waypoint.FunctionEnter enter) throws InputException {
    return enter.fork().isPresent()
        || constructsOf(enter).stream().anyMatch(call -> ((Construct.Call) call).startsThread());
  }

  /** The statements of which a part runs on a line, other than blocks. */
  public List<Construct.Statement> statementsOn(SourceLine line) throws InputException {
    return Pointing.statementsRunning(index.outline(line.file()), line.number());
  }

  /** As for a waypoint: the construct at a claim's column, or else the leftmost on its line. */
  public Optional<? extends Construct> constructOf(Claim claim) throws InputException {
    OptionalInt column = claim.location().column();
    return suitableFor(claim).stream()
        .filter(found -> column.isEmpty() || found.anchor().column() == column.getAsInt())
        .findFirst();
  }

  /** All constructs on a claim's line at which one of its type can point, from left to right. */
  public List<? extends Construct> suitableFor(Claim claim) throws InputException {
    SourceFile file = fileOf(claim.location()).orElse(null);
    if (file == null) {
      return List.of();
    }
    Outline outline = index.outline(file);
    int line = claim.location().line();
    if (claim instanceof Claim.Contract) {
      return outline.functions().on(line);
    }
    if (claim instanceof Claim.Invariant invariant && invariant.type().isAtLoop()) {
      return outline.loops().on(line);
    }
    return outline.statements().on(line);
  }

  /** The same waypoint with what the sources add, if they leave no doubt of its construct. */
  public Waypoint described(Waypoint waypoint) {
    try {
      List<? extends Construct> meant = constructsOf(waypoint);
      if (meant.size() != 1) {
        return waypoint;
      }
      Construct construct = meant.get(0);
      if (waypoint instanceof Waypoint.Target) {
        return waypoint.at(Locations.startOf(construct));
      }
      Location at = Locations.of(construct, waypoint.location().context());
      if (waypoint instanceof Waypoint.FunctionReturn result
          && construct instanceof Construct.Call call) {
        Constraint constraint = typed(result.constraint(), call).orElse(result.constraint());
        return new Waypoint.FunctionReturn(at, constraint, result.action(), result.thread());
      }
      return waypoint.at(at);
    } catch (InputException e) {
      return waypoint;
    }
  }

  /** The one result of a nondet call that a constraint allows; empty if none or several fit. */
  public Optional<Constraint> typed(Constraint constraint, Construct.Call call) {
    NondetType type = call.nondetType().orElse(null);
    if (type == null || !(constraint instanceof Constraint.OneValue one)) {
      return Optional.empty();
    }
    if (one.typed()) {
      if (ResultTypes.fitsSeveral(one.value(), type, dataModel)) {
        return Optional.empty();
      }
      return TypedValues.fit(type, one.value(), dataModel).map(Constraint.Result::new);
    }
    return TypedValues.fitUntyped(type, one.value(), dataModel).map(Constraint.Result::new);
  }

  /** The file of a location, which must have its line. */
  public SourceFile requireLine(Location at) throws InputException {
    SourceFile file =
        fileOf(at)
            .orElseThrow(
                () ->
                    new InputException(
                        Code.UNLOCATED, at.place(), "this names no single file of the task"));
    if (!TaskSources.textOf(file).hasLine(at.line())) {
      throw new InputException(
          Code.UNLOCATED,
          at.place(),
          "the file has only " + TaskSources.textOf(file).lineCount() + " lines");
    }
    return file;
  }

  public Language language() {
    return index instanceof CTaskIndex ? Language.C : Language.JAVA;
  }

  public Optional<Property> property() {
    return property;
  }

  public Optional<DataModel> dataModel() {
    return dataModel;
  }

  /** Whether the property has valid-memtrack. */
  boolean countsLostBlocks() {
    return language() == Language.C
        && property.isPresent()
        && property.get().has(Property.Kind.VALID_MEMTRACK);
  }

  /** Without a property, SV-COMP's usual one. */
  public Set<String> errorFunctions() {
    return property.orElse(Property.UNREACH_CALL).errorFunctions();
  }
}
