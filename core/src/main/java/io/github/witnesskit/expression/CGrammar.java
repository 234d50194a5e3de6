package io.github.witnesskit.expression;

import io.github.witnesskit.InputException;
import io.github.witnesskit.expression.Lexeme.Kind;
import io.github.witnesskit.source.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Checks a C expression by recursive descent. It builds no tree, so it needs no precedence, and
 * recurses only into brackets and the middle of a conditional.
 */
final class CGrammar {
  private final Lexemes tokens;
  private final Mentions mentions;
  private final CTypeNames types;
  private final Set<String> predicates;
  private final CCursor in;
  private final CTypeGrammar typeGrammar;

  CGrammar(
      Lexemes tokens,
      Mentions mentions,
      Function<String, Scope.Meaning> names,
      Set<String> predicates) {
    this.tokens = tokens;
    this.mentions = mentions;
    this.predicates = predicates;
    types = new CTypeNames(tokens, names);
    in = new CCursor(tokens);
    typeGrammar = new CTypeGrammar(tokens, in, mentions, types, this);
  }

  void check() throws InputException {
    expression(true);
    if (in.at < tokens.count()) {
      throw tokens.unexpected(in.at, "an operator or the end");
    }
  }

  void expression(boolean commas) throws InputException {
    in.descend();
    do {
      operand();
    } while (infix(commas));
    in.ascend();
  }

  private boolean infix(boolean commas) throws InputException {
    switch (in.peek().text()) {
      case "*",
          "/",
          "%",
          "+",
          "-",
          "<<",
          ">>",
          "<",
          ">",
          "<=",
          ">=",
          "==",
          "!=",
          "&",
          "^",
          "|",
          "&&",
          "||" ->
          in.at++;
      case "?" -> {
        // GNU C can leave out the middle.
        if (!tokens.get(++in.at).is(":")) {
          expression(true);
        }
        in.expect(":");
      }
      default -> {
        return commas && in.accept(",");
      }
    }
    return true;
  }

  private void operand() throws InputException {
    while (true) {
      switch (in.peek().text()) {
        case "+", "-", "!", "~", "*", "&", "__extension__", "__real__", "__imag__" -> in.at++;
        case "sizeof", "_Alignof", "__alignof__", "__alignof" -> {
          if (types.startsAfter(++in.at) || types.isCast(in.at)) {
            typeGrammar.bracketedType();
            return;
          }
        }
        default -> {
          if (!types.startsAfter(in.at) && !types.isCast(in.at)) {
            primary();
            suffixes();
            return;
          }
          cast();
        }
      }
    }
  }

  private void cast() throws InputException {
    int name = in.at + 1;
    boolean known = types.startsAfter(in.at);
    typeGrammar.bracketedType();
    if (!known && in.peek().kind() == Kind.KEYWORD) {
      // A keyword is printed in parentheses. If the name is no type, this keeps it from being
      // called.
      tokens.replace(name, "const " + tokens.get(name).text());
    }
  }

  private void primary() throws InputException {
    int index = in.at++;
    Lexeme token = tokens.get(index);
    if (token.is("(")) {
      expression(true);
      in.expect(")");
    } else if (token.isResult()) {
      mentions.result(index);
    } else if (token.kind() == Kind.KEYWORD) {
      if (!in.peek().is("(")) {
        throw mentions.unknown(token);
      }
      mentions.keyword(index, arguments(index));
    } else if (token.kind() == Kind.QUOTED) {
      while (token.text().endsWith("\"") && in.peek().text().endsWith("\"")) {
        in.at++;
      }
    } else if (token.is("_Generic")) {
      genericSelection();
    } else if (CTypeNames.isName(token) && in.peek().is("(")) {
      if (!predicates.contains(token.text())) {
        throw tokens.error(token, Mentions.CALL);
      }
      mentions.predicates.add(token.text());
      arguments(index);
    } else if (CTypeNames.isName(token)) {
      mentions.names.add(token.text());
      mentions.operands.add(token.text());
    } else if (token.kind() != Kind.NUMBER) {
      throw tokens.unexpected(index, "an operand");
    }
  }

  private void suffixes() throws InputException {
    while (true) {
      if (in.accept("[")) {
        expression(true);
        in.expect("]");
      } else if (in.accept(".") || in.accept("->")) {
        in.name("the name of a member");
      } else if (!in.peek().is("(")) {
        return;
      } else if (in.at >= 3 && types.mayBeType(in.at - 3)) {
        String name = tokens.get(in.at - 2).text();
        throw tokens.error(
            tokens.get(in.at - 2),
            "may be called here; if it is a type, write (const " + name + ")");
      } else {
        throw tokens.error(in.peek(), Mentions.CALL);
      }
    }
  }

  /** Returns the numbers of the opening bracket and of the token after each argument. */
  private List<Integer> arguments(int callee) throws InputException {
    List<Integer> bounds = new ArrayList<>(List.of(in.at++));
    if (!in.accept(")")) {
      do {
        if (mentions.isLabel(callee, bounds.size() - 1)) {
          in.name("Old, Pre, AnyPrev or LastPrev");
        } else {
          expression(false);
        }
        bounds.add(in.at);
      } while (in.accept(","));
      in.expect(")");
    }
    return bounds;
  }

  private void genericSelection() throws InputException {
    in.expect("(");
    expression(false);
    in.expect(",");
    do {
      if (!in.accept("default")) {
        typeGrammar.typeName(false);
      }
      in.expect(":");
      expression(false);
    } while (in.accept(","));
    in.expect(")");
  }
}
