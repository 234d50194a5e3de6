package io.github.witnesskit.replay.jvm.purity;

import io.github.witnesskit.replay.jvm.compile.TaskClass;
import io.github.witnesskit.replay.jvm.copy.ProgramDraft;
import io.github.witnesskit.replay.jvm.copy.Survey;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells from the classes that a run has loaded whether another run could differ. */
public final class Purity {
  private static final Set<String> HANDING_OVER =
      Set.of("orElseThrow", "setStackTrace", "fillInStackTrace");

  private final Set<String> objectTexts;

  private final ProgramDraft draft;
  private final List<TaskClass> classes;
  private final Map<String, TaskClass> byName = new HashMap<>();

  /** For each class that was asked about, a use that has each effect. */
  private final Map<Integer, Map<JdkEffects.Effect, String>> effects = new HashMap<>();

  private final Set<String> created = new HashSet<>();
  private boolean canHalt;
  private boolean handsOverThrowables;

  public Purity(ProgramDraft draft, List<TaskClass> classes, Set<String> objectTexts) {
    this.objectTexts = objectTexts;
    this.draft = draft;
    this.classes = classes;
    for (TaskClass compiled : classes) {
      byName.put(compiled.name(), compiled);
      for (TaskClass.Reference used : compiled.references()) {
        if (used.name().equals("<init>")) {
          created.add(used.owner());
        }
        canHalt |= used.owner().equals("java.lang.Runtime") && used.name().equals("halt");
        handsOverThrowables |=
            HANDING_OVER.contains(used.name()) || used.owner().startsWith("java.util.concurrent.");
      }
    }
  }

  /** See {@link ObjectTexts}. */
  public Set<String> objectTexts() {
    return objectTexts;
  }

  /** Whether the program calls a constructor of a class. */
  public boolean creates(String className) {
    return created.contains(className);
  }

  public boolean canHalt() {
    return canHalt;
  }

  /** Whether the JDK may throw what the program has made. */
  public boolean handsOverThrowables() {
    return handsOverThrowables;
  }

  /**
   * Why another run may differ.
   *
   * @param loaded the indices of the classes that the run has loaded; null if that is not known
   */
  public synchronized Optional<String> open(int @Nullable [] loaded) {
    int[] numbers =
        Objects.requireNonNullElseGet(loaded, () -> IntStream.range(0, classes.size()).toArray());
    Map<JdkEffects.Effect, String> all = new EnumMap<>(JdkEffects.Effect.class);
    for (int number : numbers) {
      effects.computeIfAbsent(number, this::effectsOf).forEach(all::putIfAbsent);
    }
    if (all.containsKey(JdkEffects.Effect.OPEN)) {
      return Optional.of(all.get(JdkEffects.Effect.OPEN));
    } else if (all.containsKey(JdkEffects.Effect.HASHES)
        && all.containsKey(JdkEffects.Effect.ITERATES)) {
      return Optional.of(all.get(JdkEffects.Effect.HASHES) + ", whose order is not specified");
    }
    return Optional.ofNullable(all.get(JdkEffects.Effect.PRINTS_OBJECT))
        .filter(use -> all.containsKey(JdkEffects.Effect.READS_TEXT))
        .map(use -> use + ", which may give an identity hash code");
  }

  private Map<JdkEffects.Effect, String> effectsOf(int number) {
    TaskClass compiled = classes.get(number);
    Map<JdkEffects.Effect, String> found = new EnumMap<>(JdkEffects.Effect.class);
    if (compiled.file() < 0) {
      return found;
    }
    Survey survey = draft.surveys().get(compiled.file());
    if (survey.readsArguments() && isEntry(survey)) {
      found.put(JdkEffects.Effect.OPEN, "main uses its arguments");
    } else if (survey.hasUndecodableLiteral()) {
      found.put(
          JdkEffects.Effect.OPEN, survey.file().name() + " has a literal of unknown encoding");
    } else if (compiled.declares("finalize()V")) {
      found.put(JdkEffects.Effect.OPEN, compiled.name() + " has a finalizer");
    }
    for (TaskClass.Reference used : compiled.references()) {
      for (String owner : declarers(used.owner(), used)) {
        for (JdkEffects.Effect effect :
            JdkEffects.effectsOf(owner, used.name(), used.descriptor())) {
          if (effect != JdkEffects.Effect.PRINTS_OBJECT || objectTexts.contains(compiled.name())) {
            found.putIfAbsent(effect, describe(compiled, owner, used.name(), effect));
          }
        }
      }
    }
    return found;
  }

  /** The main class may inherit its {@code main}. */
  private boolean isEntry(Survey survey) {
    TaskClass main = byName.get(draft.mainClass());
    if (main == null || !main.declares("main([Ljava/lang/String;)V")) {
      return true;
    }
    return draft.surveys().get(main.file()).equals(survey);
  }

  /** The classes outside the task from which a class may have a member. */
  private List<String> declarers(String owner, TaskClass.Reference used) {
    TaskClass own = byName.get(owner);
    if (own == null) {
      return List.of(owner);
    } else if (own.file() < 0) {
      return List.of();
    } else if (own.declares(used.name() + used.descriptor())) {
      // A record's own methods pass the call on to its components.
      boolean delegates = own.supertypes().contains("java.lang.Record");
      return delegates ? List.of("java.lang.Record") : List.of();
    }
    List<String> outside = new ArrayList<>();
    for (String supertype : own.supertypes()) {
      List<String> above = declarers(supertype, used);
      if (above.isEmpty() && outside.isEmpty()) {
        return above; // A superclass in the task has it.
      }
      outside.addAll(above);
    }
    return outside;
  }

  private static String describe(
      TaskClass user, String owner, String name, JdkEffects.Effect effect) {
    String use = user.name() + " uses " + (name.equals("<init>") ? owner : owner + "." + name);
    return effect == JdkEffects.Effect.OPEN ? use + ", which is not known to be pure" : use;
  }
}
