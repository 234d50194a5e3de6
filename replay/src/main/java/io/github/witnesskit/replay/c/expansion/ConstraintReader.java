package io.github.witnesskit.replay.c.expansion;

import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.c.lex.CKeywords;
import io.github.witnesskit.source.c.lex.CKeywords.Role;
import io.github.witnesskit.source.c.lex.CLexer;
import io.github.witnesskit.source.c.read.DeclaredType;
import io.github.witnesskit.source.c.read.NameTable;
import java.util.List;

/**
 * Tells whether the operations of a witness's constraint are {@link Closed}, as those of {@code
 * (long) &x % 8 == 0} are not. A constraint has no side effects, so its tokens are enough.
 */
final class ConstraintReader {
  private ConstraintReader() {}

  /** Takes the offset whose names it sees. It does not judge the variables among them. */
  static boolean isClosed(String constraint, NameTable names, int offset) {
    CLexer lexer = new CLexer(constraint);
    boolean followsOperand = false;
    while (lexer.next()) {
      String token = lexer.text();
      boolean isWord = lexer.kind() == CLexer.Kind.WORD;
      Meaning meaning = isWord ? names.meaningOf(token, offset) : Meaning.UNKNOWN;
      boolean isClosed =
          switch (lexer.kind()) {
            case NUMBER -> Closed.NUMBER.matcher(token).matches();
            case CHARACTER -> Closed.CHARACTER.matcher(token).matches();
            case WORD -> isClosedWord(token, meaning, names.typeOf(token, offset));
            case PUNCTUATOR -> isClosedOperator(token, followsOperand);
            default -> false;
          };
      if (!isClosed) {
        return false;
      }
      boolean isValue = CKeywords.isName(token) && meaning != Meaning.TYPE;
      if (isWord) {
        followsOperand = isValue;
      } else if (!token.equals(")")) { // "(a + b)" ends as an operand does, and "(long)" does not.
        followsOperand = lexer.kind() != CLexer.Kind.PUNCTUATOR;
      }
    }
    return true;
  }

  private static boolean isClosedWord(String word, Meaning meaning, DeclaredType type) {
    if (CKeywords.isName(word)) {
      return meaning == Meaning.TYPE ? Closed.isInteger(type) : meaning != Meaning.FUNCTION;
    }
    if (CKeywords.roleOf(word) == Role.TYPE) {
      return Closed.isInteger(DeclaredType.spelled(List.of(word)));
    }
    return word.equals("sizeof");
  }

  private static boolean isClosedOperator(String operator, boolean followsOperand) {
    return switch (operator) {
      case "*", "&", "&&" -> followsOperand;
      case "[", "{", ".", "->" -> false;
      default -> true;
    };
  }
}
