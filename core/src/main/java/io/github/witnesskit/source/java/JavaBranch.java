package io.github.witnesskit.source.java;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Range;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An {@code if}, a loop's test, a {@code switch} or a conditional expression. */
final class JavaBranch extends JavaConstruct implements Construct.Branch {
  private final Position anchor;
  private final boolean isSwitch;
  private final @Nullable Range condition;
  private final boolean isOneTest;

  JavaBranch(
      JavaOrigin origin,
      Range range,
      Position anchor,
      boolean isSwitch,
      @Nullable Range condition,
      boolean isOneTest) {
    super(origin, range);
    this.anchor = anchor;
    this.isSwitch = isSwitch;
    this.condition = condition;
    this.isOneTest = isOneTest;
  }

  @Override
  public Position anchor() {
    return anchor;
  }

  @Override
  public boolean isSwitch() {
    return isSwitch;
  }

  @Override
  public Optional<Range> condition() {
    return Optional.ofNullable(condition);
  }

  @Override
  public boolean isOneTest() {
    return isOneTest;
  }
}
