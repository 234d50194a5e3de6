package io.github.witnesskit.source.c.read;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.c.read.CConstruct.CFunction;
import io.github.witnesskit.source.c.read.CConstruct.CStatement;
import io.github.witnesskit.source.c.read.CConstruct.Home;
import io.github.witnesskit.source.c.read.DeclarationListener.Declaration;
import io.github.witnesskit.source.c.read.DeclaratorReader.Declarator;
import io.github.witnesskit.source.c.read.ExpressionReader.Comma;
import io.github.witnesskit.source.c.read.SpecifierReader.Specified;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads declarations and the definitions of functions. */
final class DeclarationReader {
  /** How far a K&amp;R definition's body is looked for, for each token of its parameter list. */
  private static final int TOKENS_PER_PARAMETER = 16;

  private final UnitReader reader;
  private final Tokens tokens;

  DeclarationReader(UnitReader reader, Tokens tokens) {
    this.reader = reader;
    this.tokens = tokens;
  }

  /** Reads up to the end of the file, or of an {@code extern "C"} block. */
  void file() {
    while (tokens.hasMore()) {
      int first = tokens.at;
      if (tokens.are(first, "extern", Tokens.LITERAL)) {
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
    if (!reader.isUndeclaredOrMacro(first)) {
      return reader.startsType(first);
    }
    Macro macro = reader.names.macros.get(tokens.text(first), tokens.start(first));
    if (macro != null && !macro.mayBeType()) {
      return false;
    }
    return onlyDeclaratorFits(first + 1);
  }

  /** After an unknown name, these make no sense as expressions: T x, T *x, and T (*x)(...). */
  private boolean onlyDeclaratorFits(int from) {
    if (tokens.are(from, "(", "*")) {
      boolean isPointerInParentheses = tokens.isName(from + 2) && tokens.is(from + 3, ")");
      return isPointerInParentheses && tokens.isEither(from + 4, "(", "[");
    }
    int next = from;
    while (tokens.is(next, "*")) {
      next++;
    }
    if (tokens.isName(next)) {
      return !tokens.is(next + 1, "("); // a * f() is a product.
    }
    return tokens.role(next).isSpecifier();
  }

  /** Reads a declaration with its semicolon, or a function's definition. */
  void declaration() {
    int first = tokens.at;
    Specified specified = reader.specifiers.read();
    boolean hasSpecifiers = tokens.at > first;
    Map<String, CCall> assigned = new HashMap<>();
    do {
      int own = tokens.at;
      Declarator declarator = reader.declarators.read();
      int end = tokens.end();
      boolean isOldStyle = hasOldStyleParameters(declarator);
      boolean isUnsure = !isOldStyle && mayBeType(specified, own);
      DeclaredType base = specified.type();
      if (hasSpecifiers && !isOldStyle) {
        base = reader.declarators.skipSuffixes(base);
      }
      DeclaredType type = base.derive(declarator.derived());
      if (hasSpecifiers) {
        passMacroArguments(own);
      }
      boolean hasBody = isOldStyle || (declarator.isFunction() && tokens.is("{"));
      boolean mayBeMacroUse = !hasSpecifiers && !hasBody; // As DECLARE_LIST(x); is.
      if (mayBeMacroUse && reader.isMacro(own)) {
        reader.calls.passToMacro(own + 1);
      } else if (!declarator.name().isEmpty()) {
        Meaning meaning = isUnsure ? Meaning.UNKNOWN : meaning(specified, type);
        reader.names.declare(declarator.name(), meaning, type, end);
      }

      int next = tokens.at;
      Optional<Construct.Statement> statement = Optional.ofNullable(reader.statement);
      if (tokens.is("=")) {
        tokens.skip();
        initializer();
        CCall call = reader.calls.whole(next + 1, type);
        if (call != null) {
          assigned.put(declarator.name(), call);
        }
      }
      if (reader.listener != null && !specified.isTypedef()) {
        reader.listener.declared(
            new Declaration(
                declarator.name(), type, statement, first, own, end, next, tokens.at, hasBody));
      }
      if (hasBody) {
        definition(first, declarator);
        return;
      }
    } while (tokens.accept(","));
    tokens.accept(";");
    reader.calls.assign(assigned, first, Form.DECLARATION);
  }

  /**
   * Whether the declarator that was just read may be the type. {@code A b MACRO;} declares b if A
   * is a type, and what the macro stands for if b is.
   */
  private boolean mayBeType(Specified specified, int declarator) {
    boolean isOneName = tokens.at == declarator + 1;
    return specified.mayLackType() && isOneName && tokens.isName(tokens.at);
  }

  /** {@code int NAME(x);} may declare x. Looks at the tokens that were read from an index on. */
  private void passMacroArguments(int from) {
    for (int token = from; token < tokens.at; token = tokens.after(token)) {
      if (tokens.is(token + 1, "(") && reader.isMacro(token)) {
        reader.calls.passToMacro(token + 1);
      }
    }
  }

  private static Meaning meaning(Specified specified, DeclaredType type) {
    if (specified.isTypedef()) {
      return Meaning.TYPE;
    }
    return type.isFunction() ? Meaning.FUNCTION : Meaning.VARIABLE;
  }

  private void initializer() {
    if (!tokens.is("{")) {
      reader.expressions.full(Comma.ENDS);
      return;
    }
    tokens.at++;
    while (tokens.hasMore()) {
      int first = tokens.at;
      // Pass the designators of {.a[1] = 2}.
      while (tokens.isEither(tokens.at, ".", "[")) {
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
  private boolean hasOldStyleParameters(Declarator declarator) {
    if (!declarator.isFunction() || reader.statement != null) {
      return false;
    }
    int open = declarator.parameters();
    int close = tokens.after(open) - 1;
    boolean firstIsOneToken = open + 2 == close || tokens.is(open + 2, ",");
    boolean startsWithBareName = firstIsOneToken && tokens.isName(open + 1);
    if (!startsWithBareName || !tokens.isWord(tokens.at)) {
      return false;
    }
    int next = tokens.at;
    for (int left = TOKENS_PER_PARAMETER * (close - open); left > 0; left--) {
      if (tokens.is(next, "{")) {
        return tokens.is(next - 1, ";");
      }
      if (tokens.is(next, "}")) {
        return false;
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
    // In f(a, b) int a, b; {...}, the types of the parameters come next.
    while (tokens.hasMore() && !tokens.is("{")) {
      do {
        parameter(reader.specifiers.read());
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
      String name = parameter(reader.specifiers.read());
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
  private String parameter(Specified specified) {
    int first = tokens.at;
    Declarator declarator = reader.declarators.read();
    Meaning meaning = mayBeType(specified, first) ? Meaning.UNKNOWN : Meaning.VARIABLE;
    DeclaredType type =
        reader.declarators.skipSuffixes(specified.type()).derive(declarator.derived());
    passMacroArguments(first);
    String name = declarator.name();
    if (!name.isEmpty()) {
      reader.names.declare(name, meaning, type, tokens.end());
      if (reader.listener != null) {
        reader.listener.parameter(reader.home.function().orElse(""), name, type, tokens.end());
      }
    }
    return name;
  }
}
