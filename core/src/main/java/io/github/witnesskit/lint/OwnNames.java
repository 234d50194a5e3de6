package io.github.witnesskit.lint;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names of one proof's ghosts and predicates, which are declared beside the globals. */
final class OwnNames {
  private final @Nullable Resolver resolver;
  private final Set<String> taken = new HashSet<>();

  /** Without a resolver, nothing is known of the program's names. */
  OwnNames(@Nullable Resolver resolver) {
    this.resolver = resolver;
  }

  /**
   * Reserves a name.
   *
   * @throws InputException without a place, if the proof or the program has it already
   */
  void take(String name) throws InputException {
    if (!taken.add(name)) {
      throw new InputException(
          Code.NAME_TAKEN, Place.NONE, name + " is defined twice; rename or remove one");
    }
    for (List<Construct.Statement> file : statements()) {
      if (isDeclared(globalIn(file, name)) || isLocalIn(file, name)) {
        throw new InputException(
            Code.NAME_TAKEN, Place.NONE, "the program has a " + name + " too; rename this one");
      }
    }
  }

  /** What the program means by a name outside its functions. */
  Meaning global(String name) {
    Meaning missing = resolver == null ? Meaning.UNKNOWN : Meaning.UNDECLARED;
    for (List<Construct.Statement> file : statements()) {
      Meaning meaning = globalIn(file, name);
      if (DeclaredNames.isFound(meaning)) {
        return meaning;
      }
      missing = DeclaredNames.better(missing, meaning);
    }
    return missing;
  }

  private static Meaning globalIn(List<Construct.Statement> file, String name) {
    if (file.isEmpty()) {
      return Meaning.UNKNOWN;
    }
    return file.get(0).scope().globalMeaningOf(name);
  }

  private static boolean isLocalIn(List<Construct.Statement> file, String name) {
    return file.stream().anyMatch(statement -> isDeclared(statement.scope().meaningOf(name)));
  }

  /** Those of each file. One that cannot be read has none. */
  private List<List<Construct.Statement>> statements() {
    if (resolver == null) {
      return List.of();
    }
    List<List<Construct.Statement>> all = new ArrayList<>();
    for (SourceFile file : resolver.index().sources().files()) {
      try {
        all.add(resolver.index().outline(file).statements().all());
      } catch (InputException unreadable) {
        all.add(List.of());
      }
    }
    return all;
  }

  private static boolean isDeclared(Meaning meaning) {
    return DeclaredNames.isFound(meaning) && meaning != Meaning.UNKNOWN;
  }
}
