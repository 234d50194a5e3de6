package io.github.witnesskit.source.c.read;

import io.github.witnesskit.source.Construct;
import java.util.Optional;

/** Is told of each variable, function and parameter that a {@link UnitReader} reads. */
public interface DeclarationListener {
  /**
   * One declarator, such as {@code *q = p} in {@code static int n, *q = p;}. Tokens are given by
   * their indices in {@link UnitReader#tokens}.
   *
   * @param name empty if it has none
   * @param statement the statement that it is part of; empty outside functions
   * @param firstToken that of the whole declaration, here {@code static}
   * @param ownToken the first of its own, here {@code *}
   * @param endOffset the offset after the declarator, here after {@code q}
   * @param nextToken the one after the declarator and its attributes, here {@code =}
   * @param endToken the one after the initialiser; {@code nextToken} if there is none
   * @param hasBody whether it defines a function
   */
  record Declaration(
      String name,
      DeclaredType type,
      Optional<Construct.Statement> statement,
      int firstToken,
      int ownToken,
      int endOffset,
      int nextToken,
      int endToken,
      boolean hasBody) {}

  /** Takes a declarator that is no typedef, once its initialiser has been read. */
  void declared(Declaration declaration);

  /** Takes a parameter of a function that is being defined, and the offset after it. */
  void parameter(String function, String name, DeclaredType type, int endOffset);
}
