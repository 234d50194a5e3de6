package io.github.witnesskit.source.c;

import io.github.witnesskit.source.c.CVariable.Storage;
import java.util.HashSet;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The variables and functions that a preprocessed text declares. */
final class CVariables {
  /** By the offsets after their declarators. */
  final NavigableMap<Integer, CVariable> all = new TreeMap<>();

  /** The names that have a definition outside functions. */
  final Set<String> defined = new HashSet<>();

  /** The names that follow a {@code &} somewhere, so that a pointer may lead to them. */
  final Set<String> addressed = new HashSet<>();

  /** The names within the braces of any union. */
  final Set<String> inUnions = new HashSet<>();

  final Set<String> neverReturning = new HashSet<>();

  private final CReader reader;
  private final CTokens tokens;

  CVariables(CReader reader) {
    this.reader = reader;
    tokens = reader.tokens;
  }

  /**
   * Takes a declarator.
   *
   * @param first the index of its declaration's first token
   * @param from that of its own first token
   */
  @Nullable CVariable add(
      String name, CDeclaredType type, int first, int from, int end, boolean hasBody) {
    Set<String> specifiers = new HashSet<>();
    for (int i = first; i < from && !tokens.is(i, ","); i = tokens.after(i)) {
      specifiers.add(tokens.text(i));
    }
    if (name.isEmpty() || specifiers.contains("__label__")) {
      return null;
    }
    CVariable variable = new CVariable(name, type, end);
    boolean isStatic = specifiers.contains("static");
    boolean onlyDeclared =
        type.isFunction() ? !hasBody : specifiers.contains("extern") && !tokens.is("=");
    variable.from = from;
    variable.statement = reader.statement;
    variable.storage =
        onlyDeclared
            ? Storage.ELSEWHERE
            : isStatic || hasBody || reader.statement == null ? Storage.STATIC : Storage.AUTOMATIC;
    if (!onlyDeclared && reader.statement == null) {
      defined.add(name);
      variable.isExported = !isStatic;
    }
    for (int i = first; type.isFunction() && i < tokens.at; i++) {
      if (Set.of("_Noreturn", "noreturn", "__noreturn__").contains(tokens.text(i))) {
        neverReturning.add(name);
      }
    }
    all.put(end, variable);
    return variable;
  }

  void addParameter(String name, CDeclaredType type, int end) {
    CVariable parameter = new CVariable(name, type, end);
    parameter.isOfMain = reader.home.function().orElse("").equals("main");
    all.put(end, parameter);
  }

  /** Finds what can be known once all is read. */
  void finish() {
    for (int i = 0; i < tokens.size(); i++) {
      int next = i + 1;
      if (tokens.is(i, "&")) {
        while (tokens.is(next, "(")) {
          next++;
        }
        addressed.add(tokens.text(next));
      } else if (tokens.is(i, "union")) {
        while (tokens.role(next) == CKeywords.Role.ATTRIBUTE) {
          next = tokens.after(next + 1);
        }
        next += tokens.isName(next) ? 1 : 0;
        for (int member = next; tokens.is(next, "{") && member < tokens.after(next); member++) {
          inUnions.add(tokens.text(member));
        }
      }
    }
  }

  /** Null for an enum's constant, and for a name that is not declared. */
  @Nullable CVariable named(String name, int offset) {
    return all.get(reader.names.declarationOf(name, offset));
  }

  /** Whether a name stands for a function or variable that the text does not define. */
  boolean isOutside(String name, int offset) {
    CVariable variable = named(name, offset);
    return !defined.contains(name)
        && (variable == null
            ? reader.names.declarationOf(name, offset) < 0
            : variable.storage == Storage.ELSEWHERE);
  }
}
