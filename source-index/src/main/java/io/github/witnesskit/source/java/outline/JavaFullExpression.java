package io.github.witnesskit.source.java.outline;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Range;

/** An expression that is no part of another, or a call such as {@code super(1)}. */
final class JavaFullExpression extends JavaConstruct implements Construct.FullExpression {
  private final JavaStatement statement;

  JavaFullExpression(Origin origin, Range range, JavaStatement statement) {
    super(origin, range);
    this.statement = statement;
  }

  @Override
  public Construct.Statement statement() {
    return statement;
  }
}
