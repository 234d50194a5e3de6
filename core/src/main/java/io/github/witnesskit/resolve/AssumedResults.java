package io.github.witnesskit.resolve;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds the nondet call whose result an assumption on a variable states, as {@code x == 5} does
 * after {@code int x = nondet();}.
 */
final class AssumedResults {
  /** What JBMC calls a variable without a name in the class file, and the result itself. */
  private static final Pattern UNNAMED = Pattern.compile("(arg|anonlocal::|return_tmp)\\d+[a-z]?");

  private final Resolver resolver;

  AssumedResults(Resolver resolver) {
    this.resolver = resolver;
  }

  /** Whether a name is JBMC's for a call's result, before any variable has it. */
  static boolean isTemporary(String name) {
    return name.startsWith("return_tmp");
  }

  /**
   * The same runs of one thread, with results in place of assumptions. A statement's assumptions
   * change all or none, since each of them takes a visit of its own.
   */
  List<Waypoint> in(List<Waypoint> waypoints) throws InputException {
    Map<Integer, Waypoint.FunctionReturn> results = new HashMap<>();
    Set<Location> kept = new HashSet<>();
    for (int i = 0; i < waypoints.size(); i++) {
      Waypoint waypoint = waypoints.get(i);
      Waypoint.FunctionReturn result =
          waypoint instanceof Waypoint.Assumption assumption ? of(assumption).orElse(null) : null;
      if (result != null && (i == 0 || canFollow(waypoints.get(i - 1), result))) {
        results.put(i, result);
      } else if (waypoint instanceof Waypoint.Assumption || waypoint instanceof Waypoint.Visit) {
        kept.add(waypoint.location());
      }
    }
    List<Waypoint> changed = new ArrayList<>(waypoints.size());
    for (int i = 0; i < waypoints.size(); i++) {
      Waypoint result = kept.contains(waypoints.get(i).location()) ? null : results.get(i);
      if (result == null) {
        changed.add(waypoints.get(i));
      } else if (i == 0 || !result.equals(waypoints.get(i - 1))) {
        changed.add(result); // Else the result and then its variable speak of one call.
      }
    }
    return changed;
  }

  private static boolean canFollow(Waypoint before, Waypoint.FunctionReturn result) {
    return before.action() == Action.FOLLOW
        && (before.equals(result)
            || !(before instanceof Waypoint.FunctionReturn
                && before.location().equals(result.location())));
  }

  /** Empty if the assumption is about something else, or the call cannot return the value. */
  Optional<Waypoint.FunctionReturn> of(Waypoint.Assumption assumption) throws InputException {
    return callOf(assumption)
        .flatMap(
            call ->
                resolver
                    .typed(assumption.constraint(), call)
                    .map(
                        result ->
                            new Waypoint.FunctionReturn(
                                Locations.of(call, assumption.location().context()),
                                result,
                                Action.FOLLOW,
                                assumption.thread())));
  }

  private Optional<Construct.Call> callOf(Waypoint.Assumption assumption) throws InputException {
    if (assumption.action() != Action.FOLLOW
        || !(assumption.constraint() instanceof Constraint.Variable variable)) {
      return Optional.empty();
    }
    List<? extends Construct> meant = resolver.constructsOf(assumption);
    if (meant.size() != 1 || !(meant.get(0) instanceof Construct.Statement statement)) {
      return assumption.after() ? amongAssignments(meant, variable.name()) : Optional.empty();
    }
    String name = variable.name();
    boolean inScope =
        Set.of(Scope.Meaning.VARIABLE, Scope.Meaning.OBJECT)
            .contains(statement.scope().meaningOf(name));
    if (assumption.after()) {
      boolean unnamed = !inScope && UNNAMED.matcher(name).matches();
      return assignedBy(statement).filter(call -> unnamed || assigns(call, name));
    }
    // Before its declaration a variable has no value, so this can only mean the one that it gets.
    Optional<Construct.Call> declared =
        assignedBy(statement)
            .filter(
                call ->
                    !inScope && assigns(call, name) && call.assignment().orElseThrow().declares());
    if (declared.isPresent() || statement.previous().isEmpty()) {
      return declared;
    }
    return assignedBy(statement.previous().get()).filter(call -> assigns(call, name));
  }

  /** On a line of nothing but inputs, the one that gives this variable its value. */
  private Optional<Construct.Call> amongAssignments(List<? extends Construct> line, String name)
      throws InputException {
    List<Construct.Call> found = new ArrayList<>();
    for (Construct statement : line) {
      Optional<Construct.Call> call = assignedBy(statement);
      if (call.isEmpty()) {
        return Optional.empty();
      }
      call.filter(input -> assigns(input, name)).ifPresent(found::add);
    }
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }

  /** The nondet call that is all that a statement evaluates, and whose result it stores. */
  private Optional<Construct.Call> assignedBy(Construct statement) throws InputException {
    List<Construct.Call> calls =
        resolver.index().outline(statement.file()).calls().startingIn(statement.range());
    return calls.size() != 1
        ? Optional.empty()
        : Optional.of(calls.get(0))
            .filter(call -> call.nondetType().isPresent())
            .filter(
                call ->
                    call.assignment().filter(own -> own.statement().equals(statement)).isPresent());
  }

  private static boolean assigns(Construct.Call call, String name) {
    return call.assignment().orElseThrow().variable().equals(name);
  }
}
