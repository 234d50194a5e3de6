package io.github.witnesskit.yaml.version;

import io.github.witnesskit.Claim;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.expression.Expressions;
import io.github.witnesskit.source.expression.Keyword;
import io.github.witnesskit.source.expression.PureExpression;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** How far an expression goes beyond its language, which decides its format and version. */
public enum Extension {
  /** {@code x > 0}. */
  NONE,
  /** {@code \result} or {@code \at}. */
  KEYWORD,
  /** {@code \canAccess}, {@code \separated}, or the call of a predicate. */
  MEMORY;

  private static final List<String> MAY_HIDE_BACKSLASH =
      List.of("\"", "'", "/*", "//", "\\u", "\\U");

  /** The feature that a claim or predicate with this extension uses. */
  public Optional<Feature> inClaim() {
    return switch (this) {
      case NONE -> Optional.empty();
      case KEYWORD -> Optional.of(Feature.KEYWORD_IN_CLAIM);
      case MEMORY -> Optional.of(Feature.MEMORY_IN_CLAIM);
    };
  }

  /** Parses only the rare text in which a backslash or a predicate's name may be something else. */
  public static Extension of(String text, Language language, Set<String> predicates) {
    if (!predicates.isEmpty() && text.indexOf('(') >= 0) {
      return parsed(text, language, predicates);
    }
    if (text.indexOf('\\') < 0) {
      return NONE;
    }
    if (hasLiteralOrComment(text)) {
      return parsed(text, language, Set.of());
    }
    boolean aboutMemory = text.contains("\\canAccess") || text.contains("\\separated");
    return aboutMemory ? MEMORY : KEYWORD;
  }

  /** The widest of a claim's expressions. */
  public static Extension of(Claim claim, Language language, Set<String> predicates) {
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

  public static Set<String> predicatesOf(Proof proof) {
    Set<String> names = new HashSet<>();
    for (Proof.PredicateDefinition predicate : proof.predicates()) {
      names.add(predicate.name());
    }
    return names;
  }

  private static Extension parsed(String text, Language language, Set<String> predicates) {
    try {
      PureExpression parsed = Expressions.parse(text, language, Expressions.ANY_NAME, predicates);
      Set<Keyword> keywords = parsed.keywords();
      boolean aboutMemory =
          keywords.contains(Keyword.CAN_ACCESS) || keywords.contains(Keyword.SEPARATED);
      if (aboutMemory || !parsed.predicates().isEmpty()) {
        return MEMORY;
      }
      return keywords.isEmpty() ? NONE : KEYWORD;
    } catch (InputException e) {
      // No format suits it, and lint says why.
      return text.indexOf('\\') < 0 ? NONE : KEYWORD;
    }
  }

  /**
   * The backslash of {@code c == '\n'} begins no keyword, and nor does that of a Unicode escape.
   */
  private static boolean hasLiteralOrComment(String text) {
    for (String start : MAY_HIDE_BACKSLASH) {
      if (text.contains(start)) {
        return true;
      }
    }
    return false;
  }
}
