package io.github.witnesskit.source.java.outline;

import com.github.javaparser.ast.expr.MethodCallExpr;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.NondetType;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Range;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A call of a method, or of a constructor, whose callee is {@code <init>}. */
public final class JavaCall extends JavaConstruct implements Construct.Call {
  private final Position close;
  private final int openingLine;
  private final String callee;
  private final @Nullable NondetType type;
  private final JavaStatement statement;

  JavaCall(
      Origin origin,
      Range range,
      int openingLine,
      Position close,
      String callee,
      @Nullable NondetType type,
      JavaStatement statement) {
    super(origin, range);
    this.openingLine = openingLine;
    this.close = close;
    this.callee = callee;
    this.type = type;
    this.statement = statement;
  }

  /** For a nondet call the line of its {@code (}, and else that of its {@code )}. */
  public int openingLine() {
    return openingLine;
  }

  @Override
  public Position anchor() {
    return close;
  }

  @Override
  public Optional<String> callee() {
    return Optional.of(callee);
  }

  @Override
  public Optional<NondetType> nondetType() {
    return Optional.ofNullable(type);
  }

  @Override
  public boolean isHidden() {
    return false;
  }

  @Override
  public boolean startsThread() {
    return callee.equals("start") && methodCall().filter(resolver()::startsThread).isPresent();
  }

  @Override
  public boolean isVoid() {
    return type == null && methodCall().filter(resolver()::isVoid).isPresent();
  }

  @Override
  public Optional<Construct.Assignment> assignment() {
    return methodCall().flatMap(call -> resolver().assignment(call, statement));
  }

  /** Whether it certainly runs a method of the task whose body only returns a nondet call. */
  public boolean returnsInput() {
    return methodCall().filter(resolver()::returnsInput).isPresent();
  }

  /** Its node, unless it calls a constructor. */
  private Optional<MethodCallExpr> methodCall() {
    return node().filter(MethodCallExpr.class::isInstance).map(MethodCallExpr.class::cast);
  }
}
