package io.github.witnesskit.replay.jvm;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells from the classes that a run has loaded whether another run could differ. */
final class Purity {
  private final Draft draft;
  private final List<CompiledClass> classes;
  private final Map<String, CompiledClass> byName = new HashMap<>();

  /** For each class that was asked about, a use that has each effect. */
  private final Map<Integer, Map<Library.Effect, String>> effects = new HashMap<>();

  private final Set<String> created = new HashSet<>();
  private boolean canHalt;
  private boolean handsOverThrowables;

  Purity(Draft draft, List<CompiledClass> classes) {
    this.draft = draft;
    this.classes = classes;
    for (CompiledClass compiled : classes) {
      byName.put(compiled.name, compiled);
      for (CompiledClass.Reference used : compiled.references) {
        if (used.name().equals("<init>")) {
          created.add(used.owner());
        }
        canHalt |= used.owner().equals("java.lang.Runtime") && used.name().equals("halt");
        handsOverThrowables |=
            used.name().equals("orElseThrow")
                || used.name().equals("setStackTrace")
                || used.name().equals("fillInStackTrace")
                || used.owner().startsWith("java.util.concurrent.");
      }
    }
  }

  /** Whether the program calls a constructor of a class. */
  boolean creates(String className) {
    return created.contains(className);
  }

  boolean canHalt() {
    return canHalt;
  }

  /** Whether the JDK may throw what the program has made. */
  boolean handsOverThrowables() {
    return handsOverThrowables;
  }

  /**
   * Why another run may differ.
   *
   * @param loaded the indices of the classes that the run has loaded; null if that is not known
   */
  synchronized Optional<String> open(int @Nullable [] loaded) {
    Map<Library.Effect, String> all = new EnumMap<>(Library.Effect.class);
    for (int number : loaded != null ? loaded : IntStream.range(0, classes.size()).toArray()) {
      effects.computeIfAbsent(number, this::effectsOf).forEach(all::putIfAbsent);
    }
    if (all.containsKey(Library.Effect.OPEN)) {
      return Optional.of(all.get(Library.Effect.OPEN));
    } else if (all.containsKey(Library.Effect.HASHES) && all.containsKey(Library.Effect.ITERATES)) {
      return Optional.of(all.get(Library.Effect.HASHES) + ", whose order is not specified");
    }
    return Optional.ofNullable(all.get(Library.Effect.PRINTS_OBJECT))
        .filter(use -> all.containsKey(Library.Effect.READS_TEXT))
        .map(use -> use + ", which may give an identity hash code");
  }

  private Map<Library.Effect, String> effectsOf(int number) {
    CompiledClass compiled = classes.get(number);
    Map<Library.Effect, String> found = new EnumMap<>(Library.Effect.class);
    if (compiled.file < 0) {
      return found;
    }
    Survey survey = draft.surveys().get(compiled.file);
    if (survey.readsArguments && isEntry(survey)) {
      found.put(Library.Effect.OPEN, "main uses its arguments");
    } else if (compiled.members.contains("finalize()V")) {
      found.put(Library.Effect.OPEN, compiled.name + " has a finalizer");
    }
    for (CompiledClass.Reference used : compiled.references) {
      for (String owner : declarers(used.owner(), used)) {
        for (Library.Effect effect : Library.effectsOf(owner, used.name(), used.descriptor())) {
          found.putIfAbsent(effect, describe(compiled, owner, used.name(), effect));
        }
      }
    }
    return found;
  }

  /** The main class may inherit its {@code main}. */
  private boolean isEntry(Survey survey) {
    CompiledClass main = byName.get(draft.mainClass());
    return main == null
        || draft.surveys().get(main.file).equals(survey)
        || !main.members.contains("main([Ljava/lang/String;)V");
  }

  /** The classes outside the task from which a class may have a member. */
  private List<String> declarers(String owner, CompiledClass.Reference used) {
    CompiledClass own = byName.get(owner);
    if (own == null) {
      return List.of(owner);
    } else if (own.file < 0) {
      return List.of();
    } else if (own.members.contains(used.name() + used.descriptor())) {
      // A record's own methods pass the call on to its components.
      boolean delegates = own.supertypes.contains("java.lang.Record");
      return delegates ? List.of("java.lang.Record") : List.of();
    }
    List<String> outside = new ArrayList<>();
    for (String supertype : own.supertypes) {
      List<String> above = declarers(supertype, used);
      if (above.isEmpty() && outside.isEmpty()) {
        return above; // A superclass in the task has it.
      }
      outside.addAll(above);
    }
    return outside;
  }

  private static String describe(
      CompiledClass user, String owner, String name, Library.Effect effect) {
    String use = user.name + " uses " + (name.equals("<init>") ? owner : owner + "." + name);
    return effect == Library.Effect.OPEN ? use + ", which is not known to be pure" : use;
  }
}
