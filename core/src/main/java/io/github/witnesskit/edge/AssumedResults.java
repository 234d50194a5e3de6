package io.github.witnesskit.edge;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.resolve.Locations;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Scope.Meaning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the nondet call whose result an assumption on a variable states, as {@code x == 5} does
 * after {@code int x = nondet();}. An edge's assumption holds after its line. One of YAML holds
 * before its statement, and so speaks of the statement before.
 */
public final class AssumedResults {
  /** What an assumed result says of the call of the waypoint before it. */
  public enum Echo {
    /** {@code \result == 5} and then {@code x == 5}: a result and its variable are one call. */
    REPEATS,
    /** {@code \result == 5} and then {@code x == 7}: a contradiction, or else the next call. */
    DIFFERS,
    /** The waypoint before is no result of that call. */
    UNRELATED;

    public static Echo of(@Nullable Waypoint before, Waypoint.FunctionReturn assumed) {
      if (!(before instanceof Waypoint.FunctionReturn stated)) {
        return UNRELATED;
      }
      if (stated.thread() != assumed.thread() || !stated.location().equals(assumed.location())) {
        return UNRELATED;
      }
      return stated.equals(assumed) ? REPEATS : DIFFERS;
    }
  }

  /** What JBMC calls a variable without a name in the class file, and the result itself. */
  private static final Pattern UNNAMED = Pattern.compile("(arg|anonlocal::|return_tmp)\\d+[a-z]?");

  private final Resolver resolver;

  public AssumedResults(Resolver resolver) {
    this.resolver = resolver;
  }

  /** Empty if the assumption is about something else, or the call cannot return the value. */
  public Optional<Waypoint.FunctionReturn> of(Waypoint.Assumption assumption)
      throws InputException {
    Construct.Call call = callOf(assumption).orElse(null);
    if (call == null) {
      return Optional.empty();
    }
    Constraint result = resolver.typed(assumption.constraint(), call).orElse(null);
    if (result == null) {
      return Optional.empty();
    }
    Location at = Locations.of(call, assumption.location().context());
    return Optional.of(new Waypoint.FunctionReturn(at, result, Action.FOLLOW, assumption.thread()));
  }

  private Optional<Construct.Call> callOf(Waypoint.Assumption assumption) throws InputException {
    if (assumption.action() != Action.FOLLOW
        || !(assumption.constraint() instanceof Constraint.Variable variable)) {
      return Optional.empty();
    }
    List<? extends Construct> meant = resolver.constructsOf(assumption);
    if (meant.size() == 1 && meant.get(0) instanceof Construct.Statement statement) {
      if (assumption.after()) {
        return after(statement, variable.name());
      }
      return before(statement, variable.name());
    }
    if (assumption.after()) {
      return afterSeveral(meant, variable.name());
    }
    return Optional.empty();
  }

  /** {@code x == 5}, or JBMC's {@code anonlocal::1i == 5}, after {@code x = nondet();}. */
  private Optional<Construct.Call> after(Construct.Statement statement, String name)
      throws InputException {
    boolean unnamed = !isInScope(name, statement) && UNNAMED.matcher(name).matches();
    return inputOf(statement).filter(call -> unnamed || assigns(call, name));
  }

  /** {@code x == 5} before the statement that follows {@code x = nondet();}. */
  private Optional<Construct.Call> before(Construct.Statement statement, String name)
      throws InputException {
    // Before int x = nondet(); there is no x, so x == 5 can only mean the value that it gets there.
    Optional<Construct.Call> declaring =
        inputOf(statement)
            .filter(call -> assigns(call, name))
            .filter(call -> call.assignment().orElseThrow().declares());
    if (declaring.isPresent() && !isInScope(name, statement)) {
      return declaring;
    }
    if (statement.previous().isEmpty()) {
      return Optional.empty();
    }
    return inputOf(statement.previous().get()).filter(call -> assigns(call, name));
  }

  /** {@code y == 5} after {@code x = nondet(); y = nondet();}, a line of nothing but inputs. */
  private Optional<Construct.Call> afterSeveral(List<? extends Construct> line, String name)
      throws InputException {
    List<Construct.Call> found = new ArrayList<>();
    for (Construct statement : line) {
      Optional<Construct.Call> call = inputOf(statement);
      if (call.isEmpty()) {
        return Optional.empty();
      }
      call.filter(input -> assigns(input, name)).ifPresent(found::add);
    }
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }

  /** The nondet call that is all that a statement evaluates, and whose result it stores. */
  private Optional<Construct.Call> inputOf(Construct statement) throws InputException {
    List<Construct.Call> calls =
        resolver.index().outline(statement.file()).calls().startingIn(statement.range());
    if (calls.size() != 1) {
      return Optional.empty();
    }
    return Optional.of(calls.get(0))
        .filter(call -> call.nondetType().isPresent())
        .filter(
            call -> call.assignment().filter(own -> own.statement().equals(statement)).isPresent());
  }

  private static boolean isInScope(String name, Construct statement) {
    Meaning meaning = statement.scope().meaningOf(name);
    return meaning == Meaning.VARIABLE || meaning == Meaning.OBJECT;
  }

  private static boolean assigns(Construct.Call call, String name) {
    return call.assignment().orElseThrow().variable().equals(name);
  }
}
