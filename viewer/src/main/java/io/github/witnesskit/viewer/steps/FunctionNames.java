package io.github.witnesskit.viewer.steps;

import io.github.witnesskit.InputException;
import io.github.witnesskit.format.Context;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Constructs;
import io.github.witnesskit.source.Scope;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Names the function of a step or frame: as it was reported, or else as the source tells. */
final class FunctionNames {
  private final Optional<Resolver> resolver;
  private final Map<SourceSpot, Optional<Scope>> scopes = new HashMap<>();

  FunctionNames(Optional<Resolver> resolver) {
    this.resolver = resolver;
  }

  /** Empty if it is unknown, and only the class if just that is known. */
  String at(SourceSpot spot, Context reported) {
    if (reported.function().isPresent()) {
      return of(reported.className(), reported.function());
    }
    Optional<Scope> scope = scopes.computeIfAbsent(spot, this::scopeAt);
    return of(
        reported.className().or(() -> scope.flatMap(Scope::className)),
        scope.flatMap(Scope::function));
  }

  /** Such as {@code Main.run}, without the package. */
  static String of(Optional<String> className, Optional<String> function) {
    String owner = className.map(name -> name.substring(name.lastIndexOf('.') + 1)).orElse("");
    return function.map(name -> owner.isEmpty() ? name : owner + "." + name).orElse(owner);
  }

  /** Without a column, all statements that the line has code of must be in one function. */
  private Optional<Scope> scopeAt(SourceSpot spot) {
    if (spot.file == null || resolver.isEmpty()) {
      return Optional.empty();
    }
    try {
      Constructs<Construct.Statement> all = resolver.get().index().outline(spot.file).statements();
      Optional<Scope> around = all.innermost(Math.max(spot.caret, spot.from)).map(Construct::scope);
      List<Construct.Statement> starting =
          spot.caret < 0 ? all.startingOn(spot.place.line()) : List.of();
      return around
          .or(() -> starting.stream().findFirst().map(Construct::scope))
          .filter(scope -> starting.stream().allMatch(other -> isAlike(scope, other.scope())));
    } catch (InputException e) {
      return Optional.empty(); // A file without an outline still shows its lines.
    }
  }

  private static boolean isAlike(Scope one, Scope other) {
    return one.function().equals(other.function()) && one.className().equals(other.className());
  }
}
