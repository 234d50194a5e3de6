package io.github.witnesskit;

import io.github.witnesskit.Property.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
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
 * @param clauses the text of each kind, with its {@code CHECK} if it has one
 */
record Formulas(
    Set<String> all,
    Map<Kind, String> clauses,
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
    Map<Kind, String> clauses = new EnumMap<>(Kind.class);
    Set<String> errorFunctions = new LinkedHashSet<>();
    List<String> unknown = new ArrayList<>();
    String entryPoint = null;
    for (String clause : split(specification)) {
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
        addLine(clauses, Kind.UNREACH_CALL, clause);
        errorFunctions.add(call.group(1));
      } else if (KINDS.containsKey(compact)) {
        addLine(clauses, KINDS.get(compact), clause);
      } else {
        unknown.add(formula);
      }
    }
    return new Formulas(
        all,
        Collections.unmodifiableMap(clauses),
        Collections.unmodifiableSet(errorFunctions),
        List.copyOf(unknown),
        Optional.ofNullable(entryPoint));
  }

  private static void addLine(Map<Kind, String> clauses, Kind kind, String clause) {
    String earlier = clauses.get(kind);
    clauses.put(kind, earlier == null ? clause : earlier + "\n" + clause);
  }

  private static List<String> split(String specification) {
    List<String> lines =
        specification.startsWith("CHECK")
            ? List.of(BEFORE_CHECK.split(specification))
            : specification.lines().toList();
    List<String> clauses = new ArrayList<>();
    for (String line : lines) {
      splitAtCommas(line, clauses);
    }
    clauses.removeIf(String::isBlank);
    return clauses;
  }

  /** Witch writes {@code G valid-free,G valid-deref}. A comma within brackets joins nothing. */
  private static void splitAtCommas(String line, List<String> clauses) {
    int depth = 0;
    int start = 0;
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      if (c == '(') {
        depth++;
      } else if (c == ')') {
        depth--;
      } else if (c == ',' && depth == 0) {
        clauses.add(line.substring(start, i));
        start = i + 1;
      }
    }
    clauses.add(line.substring(start));
  }
}
