package io.github.witnesskit.replay.c.instrument;

import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.replay.c.expansion.Closed;
import io.github.witnesskit.replay.c.expansion.Expansion;
import io.github.witnesskit.replay.c.expansion.Expansion.Evaluation;
import io.github.witnesskit.replay.c.runtime.Tables;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.task.TypedValues;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What is known of the functions that a program calls and does not define. */
public final class OutsideNames {
  /** They are not {@link Closed}, but a program needs no AddressSanitizer for their sake. */
  private static final Set<String> ARITHMETIC =
      words(
          "abs labs llabs fabs fabsf floor floorf ceil ceilf trunc truncf sqrt sqrtf"
              + " __builtin_inf __builtin_inff __builtin_huge_val __builtin_huge_valf"
              + " __builtin_nan __builtin_nanf __builtin_isnan __builtin_isfinite");

  private static final Set<String> OWN_PREFIXES =
      words("__wk_ __asan_ __lsan_ __ubsan_ __sanitizer_");

  private final List<Expansion> units;

  /** The functions that are closed wherever they are called. */
  private final Set<String> closed;

  private final Set<String> usedResults = new HashSet<>();

  private final Set<String> defined = new TreeSet<>();

  /** The functions that the program defines at all, also for one unit only. */
  final Set<String> functions = new HashSet<>();

  /** The nondet functions that it does not. */
  final Map<String, CNondetType> inputs = new TreeMap<>();

  /** The functions that the C library lacks too, as far as the linker has told. */
  final Set<String> undefined = new HashSet<>();

  public OutsideNames(List<Expansion> units, Property property) {
    this.units = units;
    for (Expansion unit : units) {
      defined.addAll(unit.exports());
      unit.functions().forEach(function -> functions.add(function.name()));
      inputs.putAll(unit.nondetFunctions());
      unit.calls().stream()
          .filter(call -> !call.isUnused() && !call.isVoid())
          .forEach(call -> usedResults.add(call.callee()));
    }
    inputs.keySet().removeAll(functions);
    closed = new HashSet<>(inputs.keySet());
    closed.addAll(property.errorFunctions());
    closed.addAll(Closed.ENDING_FUNCTIONS);
    closed.add(Closed.EXPECT);
  }

  /** The names that the program defines for all its units. */
  public Set<String> defined() {
    return Collections.unmodifiableSet(defined);
  }

  /** Takes functions that have only a stub. True if that makes inputs of calls that were none. */
  public boolean addUndefined(Set<String> names) {
    Set<String> added = new HashSet<>(names);
    added.removeAll(undefined);
    undefined.addAll(added);
    return units.stream()
        .flatMap(unit -> unit.calls().stream())
        .anyMatch(call -> added.contains(call.callee()) && canTakeNumber(call));
  }

  /** A witness can state a result only at a call that the task shows. */
  static boolean canTakeNumber(Expansion.Invocation call) {
    return call.number().isPresent() && call.origin().isPresent();
  }

  /** Why a run that uses a name from outside its unit is open, if it is. */
  Optional<String> doubt(String name, Optional<SourceLine> place) {
    String subject = name + Tables.describe(place);
    if (defined.contains(name)) {
      return Optional.of(subject + " is defined in another unit, perhaps with another type");
    }
    // "puts(s);" does the same in each run, but "n = puts(s);" may not.
    boolean isStatement = Closed.STATEMENT_FUNCTIONS.contains(name) && !usedResults.contains(name);
    if (isStatement || closed.contains(name)) {
      return Optional.empty();
    }
    if (name.startsWith("pthread_")) {
      return Optional.of(subject + " leaves the schedule of threads open");
    }
    return Optional.of(subject + " is defined outside the task, and not known to be pure");
  }

  /** Whether any call by name of a function uses its result. */
  boolean isResultUsed(String function) {
    return usedResults.contains(function);
  }

  /** Whether a plain build would lack a name that ours has, such as a weak {@code __asan_init}. */
  boolean belongsToReplay(String name) {
    return !defined.contains(name) && OWN_PREFIXES.stream().anyMatch(name::startsWith);
  }

  /** Whether a nondet call returns each value that the index lets a witness give to it. */
  boolean returnsWhatIsGiven(Construct.Call call, DataModel model) {
    CNondetType real = inputs.get(call.callee().orElse(""));
    if (real == null || !(call.nondetType().orElse(null) instanceof CNondetType indexed)) {
      return false;
    }
    return TypedValues.width(real, model) == TypedValues.width(indexed, model)
        && real.isSigned() == indexed.isSigned()
        && real.isFloating() == indexed.isFloating();
  }

  /** Why each run is open, if it is. */
  public Optional<String> doubtAtStart() {
    return units.stream().flatMap(unit -> unit.doubtAtStart().stream()).findFirst();
  }

  /** Whether the task's code may use memory through a pointer. */
  public boolean followsPointers() {
    return units.stream()
        .flatMap(unit -> unit.evaluations().stream())
        .anyMatch(each -> each.place().isPresent() && followsPointers(each));
  }

  private boolean followsPointers(Evaluation evaluation) {
    // As "*p = 1;" does, and "memset(p, 0, n);" may.
    return evaluation.dereferences()
        || evaluation.outside().stream().anyMatch(this::mayFollowPointers);
  }

  private boolean mayFollowPointers(String name) {
    return Stream.of(defined, closed, Closed.STATEMENT_FUNCTIONS, ARITHMETIC)
        .noneMatch(names -> names.contains(name));
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" ", -1));
  }
}
