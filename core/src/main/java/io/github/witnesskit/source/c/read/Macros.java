package io.github.witnesskit.source.c.read;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The macros of a file, and the calls that a use of one makes. */
final class Macros {
  /** How many names are followed for one use. Macros can expand to far more than a file holds. */
  private static final int MOST_NAMES = 1000;

  /**
   * What a use of a macro comes to.
   *
   * @param called the names that it calls; {@link Macro#UNSPELLED} for any that are unknown
   * @param isAlias whether it is one call and nothing else
   * @param tests whether it has {@code &&}, {@code ||} or {@code ?}
   * @param pastes whether it joins tokens with {@code ##}
   * @param assigns whether it has an assignment, {@code ++} or {@code --}
   * @param isCertain false if an {@code #if} or a {@code sizeof} may keep a part from running
   */
  record Expansion(
      Set<String> called,
      boolean isAlias,
      boolean tests,
      boolean pastes,
      boolean assigns,
      boolean isCertain) {}

  private record Use(String name, boolean called) {}

  private final Timeline<Macro> macros = new Timeline<>();

  @Nullable Macro get(String name, int offset) {
    return macros.get(name, offset);
  }

  void define(Macro macro, int offset) {
    Macro earlier = get(macro.name, offset);
    boolean same =
        earlier != null
            && earlier.isOneName == macro.isOneName
            && earlier.assigns == macro.assigns
            && earlier.words.equals(macro.words);
    macro.alternative = earlier != null && same ? earlier.alternative : earlier;
    macros.put(macro.name, offset, macro);
  }

  void undefine(String name, int offset) {
    macros.put(name, offset, null);
  }

  /** Follows a macro through those that it uses, as they are defined at an offset. */
  Expansion expand(String name, boolean called, int offset) {
    Set<String> functions = new LinkedHashSet<>();
    Set<String> expanded = new HashSet<>();
    Deque<Use> uses = new ArrayDeque<>(List.of(new Use(name, called)));
    boolean alias = called;
    boolean tests = false;
    boolean pastes = false;
    boolean assigns = false;
    boolean certain = true;
    int budget = MOST_NAMES;
    while (!uses.isEmpty() && budget > 0) {
      Use use = uses.remove();
      Macro macro = get(use.name, offset);
      if (macro == null || (macro.takesArguments && !use.called)) {
        if (use.called) {
          functions.add(use.name);
        }
      } else if (expanded.add(use.name)) {
        for (; macro != null && budget-- > 0; macro = macro.alternative) {
          alias &= macro.isOneName && macro.alternative == null;
          tests |= macro.tests;
          pastes |= macro.pastes;
          assigns |= macro.assigns;
          certain &= macro.alternative == null && !macro.measures;
          budget -= macro.words.size();
          if (budget > 0) {
            addUses(macro, use.called && !macro.takesArguments, uses);
          }
        }
      } else if (use.called && macro.words.containsKey(use.name)) {
        functions.add(use.name); // A macro's own name is not expanded again.
      }
    }
    if (budget <= 0) {
      functions.add(Macro.UNSPELLED);
    }
    return new Expansion(functions, alias && budget > 0, tests, pastes, assigns, certain);
  }

  private static void addUses(Macro macro, boolean lastIsCalled, Deque<Use> uses) {
    for (Map.Entry<String, Boolean> word : macro.words.entrySet()) {
      boolean called = word.getValue() || (lastIsCalled && word.getKey().equals(macro.last));
      uses.add(new Use(word.getKey(), called));
    }
  }
}
