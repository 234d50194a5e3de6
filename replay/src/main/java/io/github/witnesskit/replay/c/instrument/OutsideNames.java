package io.github.witnesskit.replay.c.instrument;

import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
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

/** What is known of the functions that a program calls and does not define. */
public final class OutsideNames {
  /** Their arguments decide all that they do, by the standard or by the competition's rules. */
  private static final Set<String> DETERMINED =
      words(
          "abort exit _Exit _exit __assert_fail __VERIFIER_assume __VERIFIER_assert"
              + " __VERIFIER_atomic_begin __VERIFIER_atomic_end __VERIFIER_error reach_error"
              + " abs labs llabs fabs fabsf floor floorf ceil ceilf trunc truncf sqrt sqrtf"
              + " __builtin_expect __builtin_inf __builtin_inff __builtin_huge_val"
              + " __builtin_huge_valf __builtin_nan __builtin_nanf __builtin_isnan"
              + " __builtin_isfinite __builtin_unreachable");

  /** The same, and they follow pointers. */
  private static final Set<String> DETERMINED_IN_MEMORY =
      words("calloc free memset strlen strcpy strncpy strcat");

  /** Nothing but their results can differ. */
  private static final Set<String> PRINTING = words("printf puts putchar");

  private static final Set<String> ALLOCATING = words("malloc realloc alloca __builtin_alloca");

  private final List<Expansion> units;
  private final Set<String> known;
  private final Set<String> usedResults = new HashSet<>();

  private final Set<String> defined = new TreeSet<>();

  /** The functions that the program defines at all, also for one unit only. */
  final Set<String> functions = new HashSet<>();

  /** The nondet functions that it does not. */
  final Map<String, CNondetType> inputs = new TreeMap<>();

  public OutsideNames(List<Expansion> units, Property property) {
    this.units = units;
    for (Expansion unit : units) {
      defined.addAll(unit.exports());
      unit.functions().forEach(function -> functions.add(function.name()));
      inputs.putAll(unit.nondetFunctions());
      unit.calls().stream()
          .filter(call -> !call.isUnused())
          .forEach(call -> usedResults.add(call.callee()));
    }
    inputs.keySet().removeAll(functions);
    known = new HashSet<>(defined);
    known.addAll(inputs.keySet());
    known.addAll(property.errorFunctions());
    known.addAll(DETERMINED);
  }

  /** The names that the program defines for all its units. */
  public Set<String> defined() {
    return Collections.unmodifiableSet(defined);
  }

  /** Why a run that uses a name from outside its unit is open, if it is. */
  Optional<String> doubt(String name, Optional<SourceLine> place) {
    if (isDetermined(name)) {
      return Optional.empty();
    }
    String subject = name + Tables.describe(place);
    if (ALLOCATING.contains(name)) {
      return Optional.of(subject + " gives memory that may hold anything");
    }
    if (name.startsWith("pthread_")) {
      return Optional.of(subject + " leaves the schedule of threads open");
    }
    return Optional.of(subject + " is defined outside the task, and not known to be pure");
  }

  /** {@code puts(s);} does the same in each run, but {@code n = puts(s);} may not. */
  private boolean isDetermined(String name) {
    boolean onlyPrints = PRINTING.contains(name) && !usedResults.contains(name);
    return onlyPrints || known.contains(name) || DETERMINED_IN_MEMORY.contains(name);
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

  /** Why each run is open, as the initialiser of a static variable names something from outside. */
  public Optional<String> doubtAtStart() {
    return units.stream()
        .flatMap(unit -> unit.outsideAtStart().stream())
        .flatMap(name -> doubt(name, Optional.empty()).stream())
        .findFirst();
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
    return !known.contains(name) && !PRINTING.contains(name);
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" ", -1));
  }
}
