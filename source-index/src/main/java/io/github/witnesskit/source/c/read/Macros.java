package io.github.witnesskit.source.c.read;

import io.github.witnesskit.source.SourceLimits;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The macros of a file, and the calls that a use of one makes. */
final class Macros {
  /**
   * What a use of a macro comes to.
   *
   * @param called the names that it calls; {@link Macro#UNSPELLED} for any that are unknown
   * @param isAlias whether it is one call and nothing else
   * @param tests whether it has {@code &&}, {@code ||} or {@code ?}
   * @param pastes whether it joins tokens with {@code ##}
   * @param assigns whether it has an assignment, {@code ++} or {@code --}
   * @param isCertain false if an {@code #if} or a {@code sizeof} may keep a part from running
   * @param isPastLimit whether it leads to more names than are followed
   */
  record Expansion(
      Set<String> called,
      boolean isAlias,
      boolean tests,
      boolean pastes,
      boolean assigns,
      boolean isCertain,
      boolean isPastLimit) {}

  private record Use(String name, boolean called) {}

  private final NameHistory<Macro> macros = new NameHistory<>();

  @Nullable Macro get(String name, int offset) {
    return macros.get(name, offset);
  }

  boolean isEverDefined(String name) {
    return macros.has(name);
  }

  void define(Macro macro, int offset) {
    Macro earlier = get(macro.name, offset);
    if (earlier != null && earlier.actsLike(macro)) {
      macro.alternative = earlier.alternative;
    } else {
      macro.alternative = earlier;
    }
    macros.put(macro.name, offset, macro);
  }

  void undefine(String name, int offset) {
    if (isEverDefined(name)) {
      macros.put(name, offset, null);
    }
  }

  /** Follows a macro through those that it uses, as they are defined at an offset. */
  Expansion expand(String name, boolean hasArguments, int offset) {
    return new Walk(offset).from(new Use(name, hasArguments));
  }

  /** Visits each macro that one use leads to, once. */
  private final class Walk {
    private final int offset;
    private final Deque<Use> uses = new ArrayDeque<>();
    private final Set<String> expanded = new HashSet<>();
    private final Set<String> functions = new LinkedHashSet<>();
    private int budget = SourceLimits.C_MACRO_NAMES;
    private boolean isAlias;
    private boolean tests;
    private boolean pastes;
    private boolean assigns;
    private boolean isCertain = true;

    Walk(int offset) {
      this.offset = offset;
    }

    Expansion from(Use first) {
      isAlias = first.called;
      uses.add(first);
      while (!uses.isEmpty() && budget > 0) {
        follow(uses.remove());
      }
      if (budget <= 0) {
        // What was not followed may make any call, and have any test.
        functions.add(Macro.UNSPELLED);
        isAlias = false;
        tests = true;
        isCertain = false;
      }
      return new Expansion(functions, isAlias, tests, pastes, assigns, isCertain, budget <= 0);
    }

    private void follow(Use use) {
      Macro macro = get(use.name, offset);
      if (macro == null) {
        addIfCalled(use);
        return;
      }
      if (macro.takesArguments && !use.called) {
        return; // After #define F(x), a lone F is no use of the macro.
      }
      if (expanded.add(use.name)) {
        for (Macro each = macro; each != null; each = each.alternative) {
          budget--;
          if (budget < 0) {
            return;
          }
          take(each, use);
        }
      } else if (macro.words.containsKey(use.name)) {
        addIfCalled(use); // In #define f(x) f(x, 0), the second f is the function.
      }
    }

    private void addIfCalled(Use use) {
      if (use.called) {
        functions.add(use.name);
      }
    }

    private void take(Macro macro, Use use) {
      boolean isOnlyDefinition = macro.alternative == null;
      isAlias &= isOnlyDefinition && macro.isOneName;
      isCertain &= isOnlyDefinition && !macro.measures;
      tests |= macro.tests;
      pastes |= macro.pastes;
      assigns |= macro.assigns;
      budget -= macro.words.size();
      if (budget <= 0) {
        return;
      }
      // After #define G f, the use G() calls f.
      boolean lastIsCalled = use.called && !macro.takesArguments;
      for (Map.Entry<String, Boolean> word : macro.words.entrySet()) {
        boolean getsArguments = lastIsCalled && word.getKey().equals(macro.last);
        uses.add(new Use(word.getKey(), word.getValue() || getsArguments));
      }
    }
  }
}
