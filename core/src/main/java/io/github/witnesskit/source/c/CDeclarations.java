package io.github.witnesskit.source.c;

import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.c.CConstruct.CFunction;
import io.github.witnesskit.source.c.CConstruct.CStatement;
import io.github.witnesskit.source.c.CConstruct.Home;
import io.github.witnesskit.source.c.CDeclarators.Declarator;
import io.github.witnesskit.source.c.CKeywords.Role;
import io.github.witnesskit.source.c.CSpecifiers.Specified;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads declarations and the definitions of functions. */
final class CDeclarations {
  /** How far a K&amp;R definition's body is looked for, for each token of its parameter list. */
  private static final int TOKENS_PER_PARAMETER = 16;

  private final CReader reader;
  private final CTokens tokens;

  CDeclarations(CReader reader, CTokens tokens) {
    this.reader = reader;
    this.tokens = tokens;
  }

  /** Reads up to the end of the file, or of an {@code extern "C"} block. */
  void file() {
    while (tokens.hasMore()) {
      int first = tokens.at;
      if (tokens.is("extern") && tokens.is(first + 1, CTokens.LITERAL)) {
        tokens.at += 2;
        if (tokens.is("{")) {
          tokens.at++;
          file();
          tokens.at++;
        }
      } else if (tokens.is("{")) {
        reader.statements.body(); // A macro made the function's head.
      } else {
        declaration();
      }
      if (tokens.at == first) {
        tokens.skip();
      }
    }
  }

  /** Whether a declaration comes next in a block. */
  boolean isNext() {
    int first = tokens.at;
    while (tokens.is(first, "__extension__")) {
      first++;
    }
    if (!reader.isStrange(first)) {
      return reader.startsType(first);
    }
    CMacro macro = reader.names.macros.get(tokens.text(first), tokens.start(first));
    if (macro != null && (macro.controls || macro.takesArguments)) {
      return false;
    }
    // These shapes make no sense as expressions: T x, T *x, and T (*x)(...).
    int next = first + 1;
    if (tokens.is(next, "(")) {
      return tokens.is(next + 1, "*")
          && tokens.isName(next + 2)
          && tokens.is(next + 3, ")")
          && (tokens.is(next + 4, "(") || tokens.is(next + 4, "["));
    }
    while (tokens.is(next, "*")) {
      next++;
    }
    return tokens.role(next).isSpecifier() || (tokens.isName(next) && !tokens.is(next + 1, "("));
  }

  /** Reads a declaration with its semicolon, or a function's definition. */
  void declaration() {
    int first = tokens.at;
    Specified specified = reader.specifiers.read();
    boolean bare = tokens.at == first;
    Map<String, CCall> assigned = new HashMap<>();
    do {
      int from = tokens.at;
      Declarator declarator = reader.declarators.read();
      int end = tokens.end();
      boolean function = declarator.parameters() != CDeclarators.NONE;
      boolean oldStyle = function && hasOldStyleParameters(declarator.parameters());
      boolean altered = !oldStyle && !bare && reader.declarators.skipSuffixes();
      CDeclaredType type =
          (altered ? CDeclaredType.UNKNOWN : specified.type()).derive(declarator.derived());
      boolean defines = oldStyle || (function && tokens.is("{"));
      if (bare && !defines && tokens.isName(from) && reader.meaning(from) == Meaning.MACRO) {
        reader.calls.passToMacro(from + 1);
      } else if (!declarator.name().isEmpty()) {
        Meaning meaning = type.isFunction() ? Meaning.FUNCTION : Meaning.VARIABLE;
        reader.names.declare(
            declarator.name(), specified.isTypedef() ? Meaning.TYPE : meaning, type, end);
      }
      CVariable variable =
          reader.variables == null || specified.isTypedef()
              ? null
              : reader.variables.add(declarator.name(), type, first, from, end, defines);
      if (defines) {
        definition(first, declarator);
        return;
      }
      if (tokens.accept("=")) {
        int value = tokens.at;
        initializer();
        if (variable != null) {
          variable.valueFrom = value;
          variable.valueTo = tokens.at;
        }
        CCall call = reader.calls.whole(value, type);
        if (call != null) {
          assigned.put(declarator.name(), call);
        }
      }
    } while (tokens.accept(","));
    tokens.accept(";");
    reader.calls.assign(assigned, first, true);
  }

  private void initializer() {
    if (!tokens.is("{")) {
      reader.expressions.full(false);
      return;
    }
    tokens.at++;
    while (tokens.hasMore()) {
      int first = tokens.at;
      while (tokens.is(".") || tokens.is("[")) {
        tokens.accept(".");
        tokens.skip();
      }
      tokens.accept("=");
      initializer();
      if (!tokens.accept(",") && tokens.at == first) {
        tokens.skip();
      }
    }
    tokens.at++;
  }

  /** Whether the parameters' types follow their list, as in {@code f(a) int a; { ... }}. */
  private boolean hasOldStyleParameters(int open) {
    int close = tokens.after(open) - 1;
    if (reader.statement != null
        || !tokens.isName(open + 1)
        || !(open + 2 == close || tokens.is(open + 2, ","))
        || !(tokens.isName(tokens.at) || tokens.role(tokens.at) != Role.NONE)) {
      return false;
    }
    int next = tokens.at;
    for (int left = TOKENS_PER_PARAMETER * (close - open); left > 0; left--) {
      if (tokens.is(next, "{") || tokens.is(next, "}")) {
        return tokens.is(next, "{") && tokens.is(next - 1, ";");
      }
      next = tokens.after(next);
    }
    return false;
  }

  private void definition(int first, Declarator declarator) {
    Home outer = reader.home;
    reader.home =
        new Home(outer.file(), outer.text(), outer.names(), Optional.of(declarator.name()));
    reader.names.enterBlock();
    List<String> parameters = parameters(declarator.parameters());
    while (tokens.hasMore() && !tokens.is("{")) {
      do {
        typedName(reader.specifiers.read());
      } while (tokens.accept(","));
      if (!tokens.is("{")) {
        tokens.skip();
      }
    }
    if (tokens.is("{")) {
      int body = tokens.start(tokens.at);
      CStatement around = reader.statement;
      reader.statements.body();
      reader.statement = around;
      reader.add(new CFunction(reader.home, tokens.start(first), body, tokens.end(), parameters));
    }
    reader.names.leaveBlock(tokens.end());
    reader.home = outer;
  }

  private List<String> parameters(int open) {
    int resume = tokens.at;
    List<String> parameters = new ArrayList<>();
    tokens.at = open + 1;
    while (tokens.hasMore()) {
      String name = typedName(reader.specifiers.read());
      if (!name.isEmpty()) {
        parameters.add(name);
      }
      while (tokens.hasMore() && !tokens.accept(",")) {
        tokens.skip();
      }
    }
    tokens.at = resume;
    return parameters;
  }

  /** Declares a parameter, and returns its name, which may be empty. */
  private String typedName(Specified specified) {
    Declarator declarator = reader.declarators.read();
    CDeclaredType type =
        reader.declarators.skipSuffixes() ? CDeclaredType.UNKNOWN : specified.type();
    if (!declarator.name().isEmpty()) {
      reader.names.declare(
          declarator.name(), Meaning.VARIABLE, type.derive(declarator.derived()), tokens.end());
      if (reader.variables != null) {
        reader.variables.addParameter(
            declarator.name(), type.derive(declarator.derived()), tokens.end());
      }
    }
    return declarator.name();
  }
}
