package io.github.witnesskit.source.expression.c;

import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceLimits;
import io.github.witnesskit.source.c.lex.CKeywords.Role;
import io.github.witnesskit.source.expression.Lexeme;
import io.github.witnesskit.source.expression.Lexeme.Kind;
import io.github.witnesskit.source.expression.Lexemes;
import io.github.witnesskit.source.expression.Mentions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Checks a C expression by recursive descent. It builds no tree, so it needs no precedence, and
 * recurses only into brackets and the middle of a conditional.
 */
final class Grammar {
  /** What a comma does in an expression: in {@code (a, b)} it is an operator, in a call not. */
  private enum Commas {
    OPERATORS,
    SEPARATORS
  }

  /** Whether a type may end in a name, as the parameter in {@code void (*)(int x)} does. */
  private enum Declares {
    NOTHING,
    PARAMETER
  }

  private static final Set<String> BINARY_OPERATORS =
      words("* / % + - << >> < > <= >= == != & ^ | && ||");
  private static final Set<String> PREFIX_OPERATORS =
      words("+ - ! ~ * & __extension__ __real__ __imag__");
  private static final Set<String> SIZE_OPERATORS = words("sizeof _Alignof __alignof__ __alignof");

  private final Lexemes tokens;
  private final Mentions mentions;
  private final Casts casts;
  private final Set<String> predicates;

  /** The number of the next token. */
  private int at;

  private int depth;

  Grammar(
      Lexemes tokens,
      Mentions mentions,
      Function<String, Scope.Meaning> names,
      Set<String> predicates) {
    this.tokens = tokens;
    this.mentions = mentions;
    this.predicates = predicates;
    casts = new Casts(tokens, names);
  }

  void check() throws SourceException {
    expression();
    if (at < tokens.count()) {
      throw tokens.unexpected(at, "an operator or the end");
    }
  }

  private void expression() throws SourceException {
    expression(Commas.OPERATORS);
  }

  private void expression(Commas commas) throws SourceException {
    descend();
    do {
      operand();
    } while (infix(commas));
    depth--;
  }

  private boolean infix(Commas commas) throws SourceException {
    Lexeme token = peek();
    if (BINARY_OPERATORS.contains(token.text())) {
      at++;
      return true;
    }
    if (accept("?")) {
      // GNU C can leave out the middle: a ?: b.
      if (!peek().is(":")) {
        expression();
      }
      expect(":");
      return true;
    }
    return commas == Commas.OPERATORS && accept(",");
  }

  private void operand() throws SourceException {
    while (true) {
      if (PREFIX_OPERATORS.contains(peek().text())) {
        at++;
      } else if (SIZE_OPERATORS.contains(peek().text())) {
        at++;
        if (isAtType()) {
          bracketedType();
          return;
        }
      } else if (isAtType()) {
        cast();
      } else {
        primary();
        suffixes();
        return;
      }
    }
  }

  private boolean isAtType() {
    return casts.opensType(at) || casts.isCast(at);
  }

  private void cast() throws SourceException {
    int name = at + 1;
    boolean known = casts.opensType(at);
    bracketedType();
    if (!known && peek().kind() == Kind.KEYWORD) {
      // (T) \result is printed as (T) (r), which is a call if T is no type. (const T) (r) is none.
      tokens.replace(name, "const " + tokens.get(name).text());
    }
  }

  private void primary() throws SourceException {
    int index = at++;
    Lexeme token = tokens.get(index);
    if (token.is("(")) {
      expression();
      expect(")");
    } else if (token.isResult()) {
      mentions.result(index);
    } else if (token.kind() == Kind.KEYWORD) {
      if (!peek().is("(")) {
        throw mentions.unknown(token);
      }
      mentions.keyword(index, arguments(index));
    } else if (token.kind() == Kind.QUOTED) {
      // "a" "b" is one string.
      while (token.text().endsWith("\"") && peek().text().endsWith("\"")) {
        at++;
      }
    } else if (token.is("_Generic")) {
      genericSelection();
    } else if (Casts.isName(token) && peek().is("(")) {
      if (!predicates.contains(token.text())) {
        throw tokens.error(token, Mentions.CALL);
      }
      mentions.predicate(token.text());
      arguments(index);
    } else if (Casts.isName(token)) {
      mentions.name(token.text());
      mentions.operand(token.text());
    } else if (token.kind() != Kind.NUMBER) {
      throw tokens.unexpected(index, "an operand");
    }
  }

  private void suffixes() throws SourceException {
    while (true) {
      if (accept("[")) {
        expression();
        expect("]");
      } else if (accept(".") || accept("->")) {
        name("the name of a member");
      } else if (!peek().is("(")) {
        return;
      } else if (at >= 3 && casts.mayBeType(at - 3)) {
        String name = tokens.get(at - 2).text();
        throw tokens.error(
            tokens.get(at - 2), "may be called here; if it is a type, write (const " + name + ")");
      } else {
        throw tokens.error(peek(), Mentions.CALL);
      }
    }
  }

  /** Returns the numbers of the opening bracket and of the token after each argument. */
  private List<Integer> arguments(int callee) throws SourceException {
    List<Integer> bounds = new ArrayList<>(List.of(at++));
    if (!accept(")")) {
      do {
        if (mentions.isLabel(callee, bounds.size() - 1)) {
          name("Old, Pre, AnyPrev or LastPrev");
        } else {
          expression(Commas.SEPARATORS);
        }
        bounds.add(at);
      } while (accept(","));
      expect(")");
    }
    return bounds;
  }

  private void genericSelection() throws SourceException {
    expect("(");
    expression(Commas.SEPARATORS);
    expect(",");
    do {
      if (!accept("default")) {
        type(Declares.NOTHING);
      }
      expect(":");
      expression(Commas.SEPARATORS);
    } while (accept(","));
    expect(")");
  }

  private void bracketedType() throws SourceException {
    expect("(");
    type(Declares.NOTHING);
    expect(")");
  }

  /** A type such as {@code const struct s *[n]}. */
  private void type(Declares declares) throws SourceException {
    descend();
    int start = at;
    // After "unsigned" or a typedef's name, a further name can only be that of a parameter.
    boolean hasBase = false;
    while (Casts.isTypeWord(peek()) || (Casts.isName(peek()) && !hasBase)) {
      Lexeme word = tokens.get(at++);
      Role role = Casts.roleOf(word);
      boolean takesOperand = role == Role.TYPEOF || (word.is("_Atomic") && peek().is("("));
      hasBase |= takesOperand || role != Role.QUALIFIER;
      if (takesOperand) {
        typeOrExpression();
      } else if (role == Role.TAG) {
        name("a tag");
      } else if (role == Role.NONE) {
        mentions.name(word.text());
      }
    }
    if (at == start) {
      throw tokens.unexpected(at, "a type");
    }
    declarator(declares);
    depth--;
  }

  private void typeOrExpression() throws SourceException {
    if (casts.opensType(at)) {
      bracketedType();
    } else {
      expect("(");
      expression();
      expect(")");
    }
  }

  /** What follows a type's words, such as {@code *[3]} or {@code (*)(int x)}. */
  private void declarator(Declares declares) throws SourceException {
    descend();
    while (peek().is("*") || Casts.roleOf(peek()) == Role.QUALIFIER) {
      at++;
    }
    if (peek().is("(") && tokens.get(at + 1).is("*")) {
      at++;
      declarator(declares);
      expect(")");
    } else if (declares == Declares.PARAMETER && Casts.isName(peek())) {
      at++;
    }
    while (peek().opensBracket()) {
      if (tokens.get(at++).is("[")) {
        arraySize();
      } else {
        parameters();
      }
    }
    depth--;
  }

  private void arraySize() throws SourceException {
    if (!peek().closesBracket()) {
      expression(Commas.SEPARATORS);
    }
    expect("]");
  }

  private void parameters() throws SourceException {
    if (!peek().closesBracket()) {
      do {
        type(Declares.PARAMETER);
      } while (accept(",") && !accept("..."));
    }
    expect(")");
  }

  private void descend() throws SourceException {
    if (depth++ > SourceLimits.C_EXPRESSION_DEPTH) {
      throw Lexemes.exceeded(SourceLimits.C_EXPRESSION_DEPTH, "levels");
    }
  }

  private void name(String expected) throws SourceException {
    if (!Casts.isName(peek())) {
      throw tokens.unexpected(at, expected);
    }
    at++;
  }

  private void expect(String text) throws SourceException {
    if (!accept(text)) {
      throw tokens.unexpected(at, text);
    }
  }

  private boolean accept(String text) {
    if (!peek().is(text)) {
      return false;
    }
    at++;
    return true;
  }

  private static Set<String> words(String words) {
    return Set.of(words.split(" ", -1));
  }

  private Lexeme peek() {
    return tokens.get(at);
  }
}
