package io.github.witnesskit.replay.c.expansion;

import io.github.witnesskit.replay.c.expansion.Variable.Storage;
import io.github.witnesskit.source.c.lex.CKeywords.Role;
import io.github.witnesskit.source.c.read.Tokens;
import io.github.witnesskit.source.c.read.UnitReader;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells which declarations are closed. No probe fits into one, so it must evaluate nothing but
 * {@link Constant}s, and have no attribute with an effect.
 */
final class Declarations {
  private static final Pattern PRAGMA = Pattern.compile("(?m)^[ \\t]*#[ \\t]*pragma[ \\t]+(.*)");

  private final UnitReader reader;
  private final Tokens tokens;
  private final Variables variables;

  /** From the first token of each variable's initialiser to the one after it. */
  private final Map<Integer, Integer> initializers = new HashMap<>();

  /** Also fills in {@link Variables#constants} and {@link Variables#oddlyDeclared}. */
  Declarations(UnitReader reader, Variables variables) {
    this.reader = reader;
    this.variables = variables;
    tokens = reader.tokens();
    for (int at = 0; at < tokens.size(); at++) {
      if (tokens.is(at, "enum")) {
        readEnum(tokens.isName(at + 1) ? at + 2 : at + 1);
      }
    }
    Map<Integer, Boolean> closedSpecifiers = new HashMap<>();
    for (Variable variable : variables.all.values()) {
      if (variable.hasInitializer()) {
        initializers.put(variable.valueFrom, variable.valueTo);
      }
      if (variable.isLocal()) {
        continue; // It is judged with its statement or function.
      }
      boolean hasClosedSpecifiers =
          closedSpecifiers.computeIfAbsent(variable.first, first -> isClosed(first, variable.from));
      if (!hasClosedSpecifiers || !isClosed(variable.from, variable.next)) {
        variables.oddlyDeclared.add(variable.name);
      }
    }
  }

  /** Why each run is open, if it is: these take effect without a statement that runs. */
  Optional<String> doubtAtStart() {
    for (Variable variable : variables.all.values()) {
      if (variable.storage != Storage.STATIC) {
        continue;
      }
      if (variables.oddlyDeclared.contains(variable.name)) {
        return Optional.of(Closed.lacks("the declaration of " + variable.name));
      }
      if (variable.hasInitializer() && !isConstant(variable.valueFrom, variable.valueTo)) {
        return Optional.of(Closed.lacks("the initialiser of " + variable.name));
      }
    }
    for (int at = 0; at < tokens.size(); at = tokens.after(at)) {
      boolean startsDeclaration = at == 0 || tokens.isEither(at - 1, ";", "}");
      if (startsDeclaration && tokens.role(at) == Role.ASM) {
        return Optional.of(Closed.lacks("assembler code"));
      }
    }
    Matcher pragma = PRAGMA.matcher(reader.text().content());
    while (pragma.find()) {
      if (!Closed.PRAGMA.matcher(pragma.group(1)).matches()) {
        return Optional.of(Closed.lacks("the effect of a #pragma"));
      }
    }
    return Optional.empty();
  }

  /** Whether the tokens of a declaration are closed, its variables' initialisers aside. */
  boolean isClosed(int from, int to) {
    int at = from;
    while (at < to) {
      int next = at + 1;
      boolean isClosed;
      if (tokens.is(at, "[")) {
        next = tokens.after(at);
        isClosed = tokens.is(at + 1, "]") || isConstant(at + 1, next - 1);
      } else if (tokens.is(at, "=") && initializers.containsKey(next)) {
        next = initializers.get(next);
        isClosed = true;
      } else if (tokens.is(at, "=")) {
        next = endOfEnumerator(at);
        isClosed = variables.constants.containsKey(tokens.end(at - 1));
      } else if (tokens.isEither(at, "__attribute__", "__attribute")) {
        next = tokens.after(at + 1);
        isClosed = areClosedAttributes(at + 2);
      } else {
        isClosed = onlyDeclares(at);
      }
      if (!isClosed) {
        return false;
      }
      at = next;
    }
    return true;
  }

  boolean isConstant(int from, int to) {
    return constant(from, to).isPresent();
  }

  private Optional<Constant> constant(int from, int to) {
    Findings findings = new Findings();
    Term term = new TermReader(reader, variables, findings).read(from, to);
    return findings.doubt == null ? Optional.ofNullable(term.constant) : Optional.empty();
  }

  private boolean onlyDeclares(int at) {
    return switch (tokens.role(at)) {
      case TYPE, STORAGE, QUALIFIER, TAG -> true;
      default ->
          switch (tokens.text(at)) {
            case "*", "(", ")", "{", "}", ",", ";", "...", "__extension__" -> true;
            default -> tokens.isName(at);
          };
    };
  }

  /** Takes the inner parenthesis of {@code __attribute__((leaf, nonnull(1)))}. */
  private boolean areClosedAttributes(int open) {
    for (int at = open + 1; at < tokens.after(open) - 1; at = tokens.after(at)) {
      boolean isAttribute = !tokens.isEither(at, ",", "(");
      if (isAttribute && !Closed.ATTRIBUTES.contains(tokens.text(at).replace("__", ""))) {
        return false;
      }
    }
    return true;
  }

  /** Notes the constants of <code>{A, B = A + 2}</code>, up to the first that is not closed. */
  private void readEnum(int open) {
    if (!tokens.is(open, "{")) {
      return;
    }
    Constant previous = Constant.of(-1);
    for (int name = open + 1; tokens.isName(name); name = endOfEnumerator(name) + 1) {
      Optional<Constant> value =
          tokens.is(name + 1, "=")
              ? constant(name + 2, endOfEnumerator(name))
              : Optional.ofNullable(previous.apply("+", Constant.of(1)));
      if (value.isEmpty()) {
        return;
      }
      previous = value.get().asInt();
      variables.constants.put(tokens.end(name), previous);
      if (!tokens.is(endOfEnumerator(name), ",")) {
        return;
      }
    }
  }

  private int endOfEnumerator(int from) {
    int at = from;
    while (at < tokens.size() && !tokens.isEither(at, ",", "}")) {
      at = tokens.after(at);
    }
    return at;
  }
}
