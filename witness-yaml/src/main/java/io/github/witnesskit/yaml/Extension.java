package io.github.witnesskit.yaml;

import io.github.witnesskit.Claim;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.expression.PureExpression;
import io.github.witnesskit.expression.PureExpression.Keyword;
import io.github.witnesskit.expression.Vocabulary;
import io.github.witnesskit.yaml.YamlFormat.Version;
import java.util.HashSet;
import java.util.Set;

/** How far an expression goes beyond its language, which decides its format and version. */
enum Extension {
  NONE(Version.V2_0),
  /** {@code \result} or {@code \at}. */
  KEYWORD(Version.V2_1),
  /** {@code \canAccess}, {@code \separated}, or the call of a predicate. */
  MEMORY(Version.V2_4);

  /** The first version that allows it in a claim. */
  final Version since;

  Extension(Version since) {
    this.since = since;
  }

  /** Parses only the rare text in which a backslash or a predicate's name may be something else. */
  static Extension of(String text, Language language, Set<String> predicates) {
    if (predicates.isEmpty()) {
      if (text.indexOf('\\') < 0) {
        return NONE;
      }
      if (!hasLiteralOrComment(text)) {
        return text.contains("\\canAccess") || text.contains("\\separated") ? MEMORY : KEYWORD;
      }
    } else if (text.indexOf('(') < 0) {
      return of(text, language, Set.of());
    }
    try {
      PureExpression parsed = PureExpression.parse(text, language, Vocabulary.ANY_NAME, predicates);
      Set<Keyword> keywords = parsed.keywords();
      if (!parsed.predicates().isEmpty()
          || keywords.contains(Keyword.CAN_ACCESS)
          || keywords.contains(Keyword.SEPARATED)) {
        return MEMORY;
      }
      return keywords.isEmpty() ? NONE : KEYWORD;
    } catch (InputException e) {
      // No format suits it, and lint says why.
      return text.indexOf('\\') < 0 ? NONE : KEYWORD;
    }
  }

  /** The widest of a claim's expressions. */
  static Extension of(Claim claim, Language language, Set<String> predicates) {
    if (claim instanceof Claim.Invariant invariant) {
      return of(invariant.expression(), language, predicates);
    }
    if (claim instanceof Claim.Contract contract) {
      Extension before = of(contract.requires().orElse(""), language, predicates);
      Extension after = of(contract.ensures().orElse(""), language, predicates);
      return before.compareTo(after) > 0 ? before : after;
    }
    return NONE;
  }

  static Set<String> predicatesOf(Proof proof) {
    Set<String> names = new HashSet<>();
    for (Proof.PredicateDefinition predicate : proof.predicates()) {
      names.add(predicate.name());
    }
    return names;
  }

  private static boolean hasLiteralOrComment(String text) {
    return text.indexOf('"') >= 0
        || text.indexOf('\'') >= 0
        || text.contains("/*")
        || text.contains("//")
        || text.contains("\\u")
        || text.contains("\\U");
  }
}
