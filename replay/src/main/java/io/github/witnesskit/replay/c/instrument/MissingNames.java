package io.github.witnesskit.replay.c.instrument;

import io.github.witnesskit.replay.c.expansion.Expansion;
import io.github.witnesskit.replay.c.runtime.RuntimeLibrary;
import io.github.witnesskit.replay.c.runtime.Tables;
import io.github.witnesskit.source.Scope.Meaning;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Defines the names that the linker has missed. If a unit has what it takes, the definition goes to
 * the end of that unit. Each other name gets a stub in a source of its own.
 */
public final class MissingNames {
  /** Code for the end of the unit with this index. */
  private record Addition(int unit, String code) {}

  /** The file name that the compiler's errors give for an addition, before the missing name. */
  private static final String TAG = "__wk_defines_";

  private static final Pattern REFUSED = Pattern.compile("^" + TAG + "([\\w$]+):[\\d:]+ error: ");

  /** The end of <code>struct s { int n; int items[]; }</code>, or of one with {@code items[0]}. */
  private static final Pattern FLEXIBLE_MEMBER = Pattern.compile("\\[\\s*0?\\s*]\\s*;\\s*}");

  private final List<Expansion> units;
  private final Map<String, Addition> additions = new TreeMap<>();
  private final Set<String> stubbed = new TreeSet<>();

  public MissingNames(List<Expansion> units) {
    this.units = units;
  }

  /** Takes what the linker has missed. False if nothing more can be done about any of it. */
  public boolean add(List<String> missed) {
    Set<String> names = new TreeSet<>(missed);
    names.removeAll(stubbed);
    for (String name : names) {
      boolean additionHasFailed = additions.remove(name) != null;
      if (additionHasFailed || !addToUnit(name)) {
        stubbed.add(name);
      }
    }
    return !names.isEmpty();
  }

  /** Puts a stub in place of each addition that the compiler refuses. False if there is none. */
  public boolean stubRefused(List<String> messages) {
    int before = stubbed.size();
    for (String message : messages) {
      Matcher refused = REFUSED.matcher(message);
      if (refused.find() && additions.remove(refused.group(1)) != null) {
        stubbed.add(refused.group(1));
      }
    }
    return stubbed.size() > before;
  }

  /** The text of each unit, with its additions. */
  public List<String> sources(Instrumenter.Result program) {
    List<StringBuilder> sources = new ArrayList<>();
    program.sources().forEach(source -> sources.add(new StringBuilder(source)));
    additions.forEach(
        (name, addition) ->
            sources
                .get(addition.unit)
                .append("\n#line 1 \"" + TAG + name + "\"\n" + addition.code + "\n"));
    return sources.stream().map(StringBuilder::toString).toList();
  }

  /**
   * In C11, {@code inline int f(void) {...}} gives the linker nothing, unless a unit also has
   * {@code extern __typeof__(f) f;}.
   */
  private boolean addToUnit(String name) {

    for (int i = 0; i < units.size(); i++) {
      if (defines(units.get(i), name)) {
        additions.put(name, new Addition(i, "extern __typeof__(%s) %1$s;".formatted(name)));
        return true;
      }
    }
    for (int i = 0; i < units.size(); i++) {
      if (declaresVariable(units.get(i), name)) {
        additions.put(name, new Addition(i, variable(name, units.get(i))));
        return true;
      }
    }
    return false;
  }

  /**
   * A variable as it is declared. The compiler refuses this where that gives no size, as for {@code
   * extern int table[];}, or for a struct (class 12) that may have a flexible member.
   *
   * <pre>{@code
   * _Static_assert(sizeof table > 0, ""); __typeof__(table) table;
   * }</pre>
   */
  private static String variable(String name, Expansion unit) {
    String hasSize = "sizeof " + name + " > 0";
    if (FLEXIBLE_MEMBER.matcher(unit.text()).find()) {
      hasSize += " && __builtin_classify_type(" + name + ") != 12";
    }
    return "_Static_assert(%s, \"\"); %s__typeof__(%s) %3$s;"
        .formatted(hasSize, storageOf(name, List.of(unit)), name);
  }

  /**
   * The source of the stubs, or nothing if no name is missing. Its constructor tells the runtime of
   * the variables.
   *
   * <pre>{@code
   * extern int sizes[];    long double __wk_own_sizes[1 << 16] __asm__("sizes");
   * int probe(int);        long long probe(void) { __wk_stub_gives_zero(); return 0; }
   *
   * __attribute__((constructor(101))) static void __wk_start(void) { __wk_stub_lacks_size(); }
   * }</pre>
   */
  public String stubs(Tables tables) throws IOException {
    StringBuilder stubs = new StringBuilder();
    Set<String> atStart = new TreeSet<>();
    if (additions.keySet().stream().anyMatch(name -> !isDefined(name))) {
      atStart.add("__wk_stub_gives_zero();");
    }
    for (String name : stubbed) {
      if (isVariable(name, units)) {
        stubs.append(storageOf(name, units));
        stubs.append("long double __wk_own_%s[1 << 16] __asm__(\"%1$s\");\n".formatted(name));
        atStart.add("__wk_stub_lacks_size();");
      } else {
        stubs.append(function(name, tables));
      }
    }
    if (!atStart.isEmpty()) {
      stubs.append("__attribute__((constructor(101))) static void __wk_start(void) {");
      stubs.append(String.join("", atStart)).append("}\n");
    }
    return stubs.isEmpty() ? "" : RuntimeLibrary.header() + stubs;
  }

  /**
   * What the definition of a variable starts with, to agree with {@code extern __thread int n;}.
   */
  public static String storageOf(String name, List<Expansion> units) {
    return units.stream().anyMatch(unit -> unit.threadLocals().contains(name)) ? "__thread " : "";
  }

  /** The functions whose stubs return, and do nothing else. */
  public Set<String> emptyFunctions() {
    Set<String> names = new TreeSet<>(stubbed);
    names.removeIf(
        name -> isVariable(name, units) || whyNoStub(name).isPresent() || neverReturns(name));
    return names;
  }

  private String function(String name, Tables tables) {
    Optional<String> reason = whyNoStub(name);
    if (reason.isPresent()) {
      return StandIns.function("void", name, "__wk_give_up(" + tables.number(reason.get()) + ");");
    }
    if (neverReturns(name)) {
      return StandIns.function("void", name, "__wrap_abort();");
    }
    return StandIns.function("long long", name, "__wk_stub_gives_zero(); return 0;");
  }

  private Optional<String> whyNoStub(String name) {
    if (Assumes.NAMES.contains(name)) {
      return Optional.of("replay cannot follow " + name + " through a pointer");
    }
    if (isDefined(name)) {
      return Optional.of("the compiler makes no function of the task's definition of " + name);
    }
    if (name.startsWith("__SMACK_") || GnuExtensions.isBuiltin(name)) {
      return Optional.of("replay cannot run " + name);
    }
    return Optional.empty();
  }

  private boolean neverReturns(String name) {
    return units.stream().anyMatch(unit -> unit.neverReturning().contains(name));
  }

  private boolean isDefined(String name) {
    return units.stream().anyMatch(unit -> defines(unit, name));
  }

  private static boolean defines(Expansion unit, String name) {
    return unit.functions().stream().anyMatch(function -> function.name().equals(name));
  }

  /** Whether a missing name is that of a variable, and not of a function. */
  public static boolean isVariable(String name, List<Expansion> units) {
    return units.stream()
        .anyMatch(unit -> declaresVariable(unit, name) || usesVariable(unit, name));
  }

  private static boolean declaresVariable(Expansion unit, String name) {
    return unit.meaningOf(name, unit.text().length()) == Meaning.VARIABLE;
  }

  /** Also after an {@code extern int n;} within a block. */
  private static boolean usesVariable(Expansion unit, String name) {
    return unit.evaluations().stream()
        .filter(evaluation -> evaluation.outside().contains(name))
        .anyMatch(use -> unit.meaningOf(name, use.span().start()) == Meaning.VARIABLE);
  }
}
