package io.github.witnesskit;

import io.github.witnesskit.Property.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The parts of a {@link Property}.
 *
 * @param all each formula without its white space
 */
record Formulas(
    Set<String> all,
    Set<Kind> kinds,
    Set<String> errorFunctions,
    List<String> unknown,
    Optional<String> entryPoint) {
  /** YAML can fold a property's lines into one, so each CHECK starts a clause too. */
  private static final Pattern BEFORE_CHECK = Pattern.compile("(?=\\bCHECK\\s*+\\()");

  private static final Pattern CHECK =
      Pattern.compile(
          "(?s)CHECK\\s*+\\(\\s*+(?:init\\s*+\\(\\s*+([^\\s()]++)\\s*+\\(\\s*+\\)\\s*+\\)\\s*+,\\s*+)?+"
              + "LTL\\s*+\\((.*)\\)\\s*+\\)");
  private static final Pattern CALL = Pattern.compile("G!call\\(([\\w$]++)\\(\\)\\)");
  private static final Map<String, Kind> KINDS =
      Map.of(
          "G!overflow", Kind.NO_OVERFLOW,
          "Gvalid-free", Kind.VALID_FREE,
          "Gvalid-deref", Kind.VALID_DEREF,
          "Gvalid-memtrack", Kind.VALID_MEMTRACK,
          "Gvalid-memcleanup", Kind.VALID_MEMCLEANUP,
          "Fend", Kind.TERMINATION,
          "G!data-race", Kind.NO_DATA_RACE,
          "Gassert", Kind.VALID_ASSERT,
          "G!uncaught(java.lang.RuntimeException)", Kind.NO_RUNTIME_EXCEPTION);

  static Formulas parse(String specification) {
    Set<String> all = new LinkedHashSet<>();
    Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    Set<String> errorFunctions = new LinkedHashSet<>();
    List<String> unknown = new ArrayList<>();
    String entryPoint = null;
    for (String clause : clauses(specification)) {
      String formula = clause.strip();
      Matcher check = CHECK.matcher(formula);
      // A clause that starts elsewhere than those before it is about other runs, and stays text.
      if (check.matches()
          && (entryPoint == null || check.group(1) == null || entryPoint.equals(check.group(1)))) {
        entryPoint = entryPoint == null ? check.group(1) : entryPoint;
        formula = check.group(2).strip();
      }
      String compact = formula.replaceAll("\\s++", "");
      Matcher call = CALL.matcher(compact);
      all.add(compact);
      if (call.matches()) {
        kinds.add(Kind.UNREACH_CALL);
        errorFunctions.add(call.group(1));
      } else if (KINDS.containsKey(compact)) {
        kinds.add(KINDS.get(compact));
      } else {
        unknown.add(formula);
      }
    }
    return new Formulas(
        all,
        Collections.unmodifiableSet(kinds),
        Collections.unmodifiableSet(errorFunctions),
        List.copyOf(unknown),
        Optional.ofNullable(entryPoint));
  }

  private static List<String> clauses(String specification) {
    return specification.startsWith("CHECK")
        ? List.of(BEFORE_CHECK.split(specification))
        : specification.lines().toList();
  }
}
