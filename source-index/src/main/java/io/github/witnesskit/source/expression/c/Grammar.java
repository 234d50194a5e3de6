package io.github.witnesskit.source.expression.c;

import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceLimits;
import io.github.witnesskit.source.c.lex.CKeywords;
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

  /** What an expression's outermost operator is. Only {@code *p} or {@code a[i]} is an array. */
  private enum Form {
    ELEMENT,
    OTHER
  }

  private enum Evaluated {
    YES,
    NO
  }

  /** The whole expression, or an operand such as that of {@code sizeof}, as far as it was read. */
  private static final class Operand {
    private final Evaluated evaluated;

    /** Whether it has a call or changes a variable. */
    boolean hasEffect;

    /** Whether it has a variable or a type that may lead to an array of variable length. */
    boolean mayHaveVariableLength;

    Operand(Evaluated evaluated) {
      this.evaluated = evaluated;
    }

    boolean isEvaluated() {
      return evaluated == Evaluated.YES;
    }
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
  private Operand current = new Operand(Evaluated.YES);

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
      throw unexpected(at, "an operator or the end");
    }
  }

  private Form expression() throws SourceException {
    return expression(Commas.OPERATORS);
  }

  private Form expression(Commas commas) throws SourceException {
    descend();
    Form form = operand();
    while (infix(commas)) {
      operand();
      form = Form.OTHER;
    }
    depth--;
    return form;
  }

  private boolean infix(Commas commas) throws SourceException {
    Lexeme token = peek();
    if (BINARY_OPERATORS.contains(token.text())) {
      at++;
      return true;
    }
    if (CKeywords.isAssignment(token.text())) {
      change();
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

  private Form operand() throws SourceException {
    while (peek().is("__extension__")) {
      at++;
    }
    int first = at;
    Form form = afterPrefixes();
    return tokens.get(first).is("*") ? Form.ELEMENT : form;
  }

  /** Passes the prefix operators and casts of an operand, and reads what they apply to. */
  private Form afterPrefixes() throws SourceException {
    boolean hasPrefix = false;
    while (true) {
      if (PREFIX_OPERATORS.contains(peek().text())) {
        at++;
      } else if (isAtIncrement()) {
        change();
      } else if (SIZE_OPERATORS.contains(peek().text())) {
        size();
        return Form.OTHER;
      } else if (isAtType()) {
        cast();
        if (peek().is("{")) {
          initializers();
          return suffixes(Form.OTHER);
        }
      } else {
        Form form = suffixes(primary());
        return hasPrefix ? Form.OTHER : form;
      }
      hasPrefix = true;
    }
  }

  /** {@code sizeof} evaluates its operand only if that is an array of variable length. */
  private void size() throws SourceException {
    Lexeme operator = tokens.get(at++);
    descend();
    Operand outer = enterUnevaluated();
    Form form = Form.OTHER;
    if (!isAtType()) {
      form = operand();
    } else {
      bracketedType();
      if (peek().is("{")) {
        initializers();
        form = suffixes(Form.OTHER);
      }
    }
    if (form == Form.ELEMENT && operator.is("sizeof")) {
      refuseIfVariable(operator);
    }
    current = outer;
    depth--;
  }

  /** Returns the operand to go back to. */
  private Operand enterUnevaluated() {
    Operand outer = current;
    current = new Operand(Evaluated.NO);
    return outer;
  }

  /** After {@code int a[n][n];}, {@code sizeof(a[i++])} does change i. */
  private void refuseIfVariable(Lexeme operator) throws SourceException {
    if (current.hasEffect && current.mayHaveVariableLength) {
      throw tokens.error(
          operator,
          "runs the side effect in its operand if an array's length is variable; remove the effect");
    }
  }

  private boolean isAtIncrement() {
    return peek().is("++") || peek().is("--");
  }

  /** Passes an assignment, {@code ++} or {@code --} that is never run. */
  private void change() throws SourceException {
    if (current.isEvaluated()) {
      tokens.refuseEffect(peek());
    }
    current.hasEffect = true;
    at++;
  }

  /** The braces of a compound literal, such as {@code (struct s){1, .b[0] = {2}}}. */
  private void initializers() throws SourceException {
    descend();
    expect("{");
    while (!peek().is("}")) {
      designators();
      if (peek().is("{")) {
        initializers();
      } else {
        expression(Commas.SEPARATORS);
      }
      if (!accept(",")) {
        break;
      }
    }
    expect("}");
    depth--;
  }

  private void designators() throws SourceException {
    int first = at;
    while (peek().is(".") || peek().is("[")) {
      selector();
    }
    if (at > first) {
      expect("=");
    }
  }

  /** {@code [i]}, {@code .m} or {@code ->m}. */
  private Form selector() throws SourceException {
    if (accept("[")) {
      expression();
      expect("]");
      return Form.ELEMENT;
    }
    at++;
    part("the name of a member");
    return Form.OTHER;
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

  private Form primary() throws SourceException {
    int index = at++;
    Lexeme token = tokens.get(index);
    if (token.is("(")) {
      Form form = expression();
      expect(")");
      return form;
    }
    if (token.is("_Generic")) {
      genericSelection();
      return Form.ELEMENT; // It may select one.
    }
    if (token.isResult()) {
      mentions.result(index);
      current.mayHaveVariableLength = true;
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
    } else if (Casts.isName(token) && peek().is("(")) {
      callee(index);
    } else if (Casts.isName(token)) {
      mention(token);
      mentions.operand(token.text());
      current.mayHaveVariableLength = true;
    } else if (token.kind() != Kind.NUMBER) {
      throw unexpected(index, "an operand");
    }
    return Form.OTHER;
  }

  /** A name before a parenthesis. Only a predicate can be called where the call is run. */
  private void callee(int index) throws SourceException {
    Lexeme name = tokens.get(index);
    if (predicates.contains(name.text())) {
      mentions.predicate(name.text());
      arguments(index);
    } else if (current.isEvaluated()) {
      throw tokens.error(name, Mentions.CALL);
    } else {
      mention(name);
    }
  }

  private void mention(Lexeme name) {
    if (current.isEvaluated()) {
      mentions.name(name.text());
    } else {
      mentions.unevaluatedName(name.text());
    }
  }

  private Form suffixes(Form ofPrimary) throws SourceException {
    Form form = ofPrimary;
    while (true) {
      if (peek().is("[") || peek().is(".") || peek().is("->")) {
        form = selector();
      } else if (isAtIncrement()) {
        change();
        form = Form.OTHER;
      } else if (peek().is("(")) {
        call();
        form = Form.OTHER;
      } else {
        return form;
      }
    }
  }

  /** Reads the arguments of a call that is never run. They do not affect its type. */
  private void call() throws SourceException {
    if (!current.isEvaluated()) {
      current.hasEffect = true;
      Operand outer = enterUnevaluated();
      arguments(at);
      current = outer;
    } else if (at >= 3 && casts.mayBeType(at - 3)) {
      String name = tokens.get(at - 2).text();
      throw tokens.error(
          tokens.get(at - 2), "may be called here; if it is a type, write (const " + name + ")");
    } else {
      throw tokens.error(peek(), Mentions.CALL);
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
    Operand outer = enterUnevaluated();
    expression(Commas.SEPARATORS);
    current = outer;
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
        typeOperand(word);
      } else if (role == Role.TAG) {
        part("a tag");
      } else if (role == Role.NONE) {
        mention(word);
        current.mayHaveVariableLength = true;
      }
    }
    if (at == start) {
      throw unexpected(at, "a type");
    }
    declarator(declares);
    depth--;
  }

  /** {@code typeof} evaluates even a pointer to an array of variable length. */
  private void typeOperand(Lexeme operator) throws SourceException {
    Operand outer = enterUnevaluated();
    if (casts.opensType(at)) {
      bracketedType();
    } else {
      expect("(");
      expression();
      expect(")");
    }
    refuseIfVariable(operator);
    outer.mayHaveVariableLength |= current.mayHaveVariableLength;
    current = outer;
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

  /** A size is evaluated wherever it stands, as in {@code sizeof(int[n++])}. */
  private void arraySize() throws SourceException {
    if (!peek().closesBracket()) {
      Operand outer = current;
      current = new Operand(Evaluated.YES);
      expression(Commas.SEPARATORS);
      current = outer;
      current.mayHaveVariableLength = true;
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

  private void part(String expected) throws SourceException {
    mentions.part(peek().text());
    name(expected);
  }

  private SourceException unexpected(int index, String expected) throws SourceException {
    tokens.refuseEffect(tokens.get(index));
    return tokens.unexpected(index, expected);
  }

  private void name(String expected) throws SourceException {
    if (!Casts.isName(peek())) {
      throw unexpected(at, expected);
    }
    at++;
  }

  private void expect(String text) throws SourceException {
    if (!accept(text)) {
      throw unexpected(at, text);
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
