package io.github.witnesskit.boogie;

import java.util.Optional;

/** The kinds of argument. */
final class Terms {
  private Terms() {}

  /** A Boogie operand of one type, which the call passes as another or the same. */
  record Value(String boogie, CType type, CType passedAs, Optional<String> temporary)
      implements Operand {
    @Override
    public Operand withTemporary(String name) {
      return new Value(boogie, type, passedAs, Optional.of(Syntax.name(name)));
    }

    @Override
    public Operand widenedTo(CType wider) {
      if (!passedAs.widensTo(wider)) {
        throw new IllegalArgumentException(
            "cannot widen " + passedAs.label() + " to " + wider.label());
      }
      return new Value(boogie, type, wider, temporary);
    }
  }

  record IntegerConstant(long value, CType type) implements Argument {}

  record FloatConstant(double value) implements Argument {}

  /** A pointer that is a constant in Boogie. */
  record Address(String name) implements Argument {}

  record Text(String text) implements Argument {}
}
