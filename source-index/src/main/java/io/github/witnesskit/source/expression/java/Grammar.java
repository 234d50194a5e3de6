package io.github.witnesskit.source.expression.java;

import com.github.javaparser.ParseException;
import com.github.javaparser.ParseResult;
import com.github.javaparser.Problem;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.ClassExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.InstanceOfExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.Name;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.PatternExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import com.github.javaparser.ast.expr.SuperExpr;
import com.github.javaparser.ast.expr.ThisExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.expression.Lexeme;
import io.github.witnesskit.source.expression.Lexeme.Kind;
import io.github.witnesskit.source.expression.Lexemes;
import io.github.witnesskit.source.expression.Mentions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/**
 * Checks a Java expression with JavaParser, which gets one token a line, so that a node's line is
 * the number of its token. Apart from calls, each side effect has a token that is refused before.
 */
final class Grammar {
  /** The reserved words that a pure expression can have. */
  private static final Set<String> IN_EXPRESSIONS =
      words(
          "this super null true false instanceof class extends void"
              + " boolean byte short char int long float double");

  private static final Set<String> IN_NO_EXPRESSION =
      words(
          "abstract assert break case catch const continue default do else enum final finally"
              + " for goto if implements import interface native package private protected public"
              + " return static strictfp switch synchronized throw throws transient try volatile"
              + " while @ # `");

  private static final Set<Class<?>> PURE_NODES =
      Set.of(
          BinaryExpr.class,
          UnaryExpr.class,
          EnclosedExpr.class,
          ConditionalExpr.class,
          CastExpr.class,
          InstanceOfExpr.class,
          FieldAccessExpr.class,
          ArrayAccessExpr.class,
          ThisExpr.class,
          SuperExpr.class,
          ClassExpr.class);

  private final Lexemes tokens;
  private final Mentions mentions;
  private final Set<String> predicates;
  private final Deque<Node> pending = new ArrayDeque<>();
  private final BitSet names = new BitSet();

  Grammar(Lexemes tokens, Mentions mentions, Set<String> predicates) {
    this.tokens = tokens;
    this.mentions = mentions;
    this.predicates = predicates;
  }

  void check() throws SourceException {
    StringBuilder lines = new StringBuilder();
    for (int i = 0; i < tokens.count(); i++) {
      lines.append(standIn(i)).append('\n');
    }
    Nesting.check(tokens);
    ParseResult<Expression> result = Shapes.parse(lines.toString());
    if (!result.isSuccessful()) {
      throw tokens.unexpected(culprit(result.getProblem(0)), "one well-formed Java expression");
    }
    pending.push(result.getResult().orElseThrow());
    while (!pending.isEmpty()) {
      visit(pending.pop());
    }
    for (int i = names.nextSetBit(0); i >= 0; i = names.nextSetBit(i + 1)) {
      mentions.name(tokens.get(i).text());
    }
  }

  /** What JavaParser reads for a token: any name is as good as another, and so is any literal. */
  private String standIn(int index) throws SourceException {
    Lexeme token = tokens.get(index);
    if (token.isLiteral() || token.isResult()) {
      return "\"\"";
    }
    if (token.kind() == Kind.KEYWORD && !tokens.get(index + 1).is("(")) {
      throw mentions.unknown(token);
    }
    if (token.is("new")) {
      throw tokens.error(token, Lexemes.SIDE_EFFECT);
    }
    if (token.is("->") || token.is("::")) {
      throw tokens.error(token, "makes a function, which no witness can hold");
    }
    if (IN_NO_EXPRESSION.contains(token.text()) || token.text().charAt(0) < ' ') {
      throw tokens.unexpected(index, "an operand or operator");
    }
    boolean isSyntax = token.kind() == Kind.PUNCTUATOR || IN_EXPRESSIONS.contains(token.text());
    return isSyntax ? token.text() : "n";
  }

  /** The {@code a} of {@code a.b}, whether that is a variable, a type or a package. */
  private static boolean isFirstName(Node node) {
    if (node instanceof ClassOrInterfaceType type) {
      return type.getScope().isEmpty();
    }
    if (node instanceof Name name) {
      return name.getQualifier().isEmpty();
    }
    return node instanceof NameExpr;
  }

  private void visit(Node node) throws SourceException {
    if (node instanceof MethodCallExpr call) {
      call(call);
      return;
    }
    if (isFirstName(node)) {
      names.set(first(node));
      if (node instanceof NameExpr && !tokens.get(first(node) + 1).is(".")) {
        mentions.operand(tokens.get(first(node)).text());
      }
    } else if (node instanceof BinaryExpr sum && sum.getOperator() == BinaryExpr.Operator.PLUS) {
      receives(sum.getLeft());
      receives(sum.getRight());
    } else if (node instanceof StringLiteralExpr && tokens.get(first(node)).isResult()) {
      mentions.result(first(node));
    } else if (node instanceof PatternExpr) {
      throw tokens.error(tokens.get(first(node)), "starts a pattern, which assigns; use a cast");
    } else if (node instanceof Expression expression && !isPure(expression)) {
      throw tokens.unexpected(first(node), "one well-formed Java expression");
    } else if (node instanceof SuperExpr && !tokens.get(last(node) + 1).is(".")) {
      throw tokens.unexpected(last(node) + 1, "a member of super");
    } else if (node instanceof FieldAccessExpr field
        && tokens.get(last(field.getScope()) + 2).is("<")) {
      throw tokens.unexpected(last(field.getScope()) + 2, "the name of a field");
    }
    pending.addAll(node.getChildNodes());
  }

  /**
   * JavaParser also gives what is no expression, such as a lambda for {@code ()} or {@code (a, b)}.
   */
  private static boolean isPure(Expression node) {
    return node.isLiteralExpr() || PURE_NODES.contains(node.getClass());
  }

  private void call(MethodCallExpr call) throws SourceException {
    int index = first(call.getName());
    Lexeme name = tokens.get(index);
    boolean plain = call.getScope().isEmpty();
    List<Integer> bounds = new ArrayList<>(List.of(index + 1));
    for (Expression argument : call.getArguments()) {
      if (!mentions.isLabel(index, bounds.size() - 1)) {
        pending.add(argument);
      }
      bounds.add(last(argument) + 1);
    }
    if (plain && name.kind() == Kind.KEYWORD) {
      mentions.keyword(index, bounds);
    } else if (plain && predicates.contains(name.text())) {
      mentions.predicate(name.text());
    } else if (isEquals(call, name)) {
      pending.add(call.getScope().orElseThrow());
      receives(call.getScope().orElseThrow());
    } else {
      throw tokens.error(name, Mentions.CALL);
    }
  }

  private static boolean isEquals(MethodCallExpr call, Lexeme name) {
    boolean hasOneArgument = call.getArguments().size() == 1 && call.getTypeArguments().isEmpty();
    return name.is("equals") && call.getScope().isPresent() && hasOneArgument;
  }

  private static Set<String> words(String words) {
    return Set.of(words.split(" ", -1));
  }

  private void receives(Expression receiver) {
    Expression bare = receiver;
    while (bare.isEnclosedExpr()) {
      bare = bare.asEnclosedExpr().getInner();
    }
    if (bare.isNameExpr()) {
      mentions.receiver(tokens.get(first(bare)).text());
    }
  }

  /** The number of the token at which parsing failed. */
  private int culprit(Problem problem) {
    if (problem.getCause().orElse(null) instanceof ParseException failure
        && failure.currentToken != null) {
      return failure.currentToken.next.image.isEmpty()
          ? tokens.count()
          : failure.currentToken.next.beginLine - 1;
    }
    return problem
        .getLocation()
        .flatMap(range -> range.getBegin().getRange())
        .map(range -> range.begin.line - 1)
        .orElse(0);
  }

  private static int first(Node node) {
    return node.getBegin().orElseThrow().line - 1;
  }

  private static int last(Node node) {
    return node.getEnd().orElseThrow().line - 1;
  }
}
