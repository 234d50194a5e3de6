package io.github.witnesskit.expression;

import io.github.witnesskit.InputException;

/** Checks a type in a C expression. It may hold expressions, as {@code int[n]} does. */
final class CTypeGrammar {
  private final Lexemes tokens;
  private final CCursor in;
  private final Mentions mentions;
  private final CTypeNames types;
  private final CGrammar expressions;

  CTypeGrammar(
      Lexemes tokens, CCursor in, Mentions mentions, CTypeNames types, CGrammar expressions) {
    this.tokens = tokens;
    this.in = in;
    this.mentions = mentions;
    this.types = types;
    this.expressions = expressions;
  }

  void bracketedType() throws InputException {
    in.expect("(");
    typeName(false);
    in.expect(")");
  }

  void typeName(boolean parameter) throws InputException {
    in.descend();
    boolean typed = false;
    int start = in.at;
    while (true) {
      Lexeme token = in.peek();
      CTypeNames.Role role = CTypeNames.role(token);
      if (role == CTypeNames.Role.NAME && !typed) {
        mentions.names.add(token.text());
      } else if (!role.startsType()) {
        break;
      }
      in.at++;
      typed |= role != CTypeNames.Role.QUALIFIER;
      if (role == CTypeNames.Role.TAG) {
        in.name("a tag");
      } else if (role == CTypeNames.Role.TYPEOF || (token.is("_Atomic") && in.peek().is("("))) {
        typed = true;
        typeOrExpression();
      }
    }
    if (in.at == start) {
      throw tokens.unexpected(in.at, "a type");
    }
    declarator(parameter);
    in.ascend();
  }

  private void typeOrExpression() throws InputException {
    if (types.startsAfter(in.at)) {
      bracketedType();
    } else {
      in.expect("(");
      expressions.expression(true);
      in.expect(")");
    }
  }

  private void declarator(boolean parameter) throws InputException {
    in.descend();
    while (in.peek().is("*") || CTypeNames.role(in.peek()) == CTypeNames.Role.QUALIFIER) {
      in.at++;
    }
    if (in.peek().is("(") && tokens.get(in.at + 1).is("*")) {
      in.at++;
      declarator(parameter);
      in.expect(")");
    } else if (parameter && CTypeNames.isName(in.peek())) {
      in.at++;
    }
    while (in.peek().nesting() > 0) {
      boolean array = in.take().is("[");
      if (in.peek().nesting() >= 0 && array) {
        expressions.expression(false);
      } else if (in.peek().nesting() >= 0) {
        do {
          typeName(true);
        } while (in.accept(",") && !in.accept("..."));
      }
      in.expect(array ? "]" : ")");
    }
    in.ascend();
  }
}
