package io.github.witnesskit.boogie;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A placeholder within its format. It decides what an argument becomes there.
 *
 * @param number counted from 1, as in messages
 * @param named the placeholder's type, unwrapped because every expansion reads it
 */
record Slot(String format, int number, Placeholder placeholder, @Nullable CType named) {
  Slot(String format, int number, Placeholder placeholder) {
    this(format, number, placeholder, placeholder.type().orElse(null));
  }

  String fill(Argument argument, Encoding encoding) {
    if (argument instanceof Terms.Value value) {
      return wanted(value.passedAs()).isLike(value.type()) || assignsBool(value)
          ? value.boogie()
          : promoted(value, encoding);
    } else if (argument instanceof Terms.IntegerConstant constant) {
      return integer(constant.value(), constant.type(), encoding);
    } else if (argument instanceof Terms.FloatConstant constant) {
      return floating(constant.value(), encoding);
    } else if (argument instanceof Terms.Address address) {
      checkConstant(CType.POINTER, named == null);
      return address.name();
    }
    return ((Terms.Text) requireNonNull(argument, "argument")).text();
  }

  /** No format character names {@code _Bool}, so as a target a plain {@code @} does. */
  private boolean assignsBool(Terms.Value value) {
    return placeholder.assigned()
        && named == null
        && value.type() == CType.BOOL
        && value.passedAs() == CType.INT;
  }

  private CType wanted(CType ifPlain) {
    return named == null ? ifPlain : named;
  }

  private String promoted(Terms.Value value, Encoding encoding) {
    CType type = value.type();
    if (!wanted(value.passedAs()).isLike(value.passedAs())) {
      throw wrongType(type);
    }
    if (placeholder.assigned()) {
      throw error(
          "is promoted from %s to %s, so assigning to %s would not change it; %s"
              .formatted(
                  type.label(),
                  value.passedAs().label(),
                  placeholder.text(),
                  type.placeholder.equals(placeholder.text())
                      ? "pass it without a cast"
                      : "use " + type.placeholder));
    }
    if (value.temporary().isPresent()) {
      return value.temporary().get();
    }
    String rounding = type.isFloating() && encoding.ieeeFloats() ? "$rmode, " : "";
    return encoding.conversion(type, value.passedAs()) + "(" + rounding + value.boogie() + ")";
  }

  private String integer(long value, CType type, Encoding encoding) {
    CType wanted = wanted(type.promoted());
    checkConstant(type, wanted.isInteger());
    boolean huge = type == CType.UNSIGNED_LONG && value < 0;
    boolean fits =
        wanted.isLike(type)
            || wanted.isLike(type.promoted())
            || (!huge && wanted.holds(value))
            // Whether char is signed depends on the target.
            || (wanted == CType.CHAR && CType.UNSIGNED_CHAR.holds(value));
    if (!fits) {
      throw misfit(huge ? Long.toUnsignedString(value) : Long.toString(value));
    }
    // Unbounded integers do not wrap, so there the top bit of an unsigned number is no sign.
    boolean unsigned = !type.isSigned() || (!wanted.isSigned() && value >= 0);
    return unsigned && !encoding.bitVectors()
        ? Long.toUnsignedString(value)
        : Literals.integer(value, wanted, encoding);
  }

  private String floating(double value, Encoding encoding) {
    CType wanted = wanted(CType.DOUBLE);
    checkConstant(CType.DOUBLE, wanted.isFloating());
    if (wanted == CType.FLOAT && Double.compare((float) value, value) != 0) {
      throw misfit(Double.toString(value));
    }
    if (encoding.ieeeFloats()) {
      return Literals.ieee(value, wanted == CType.FLOAT);
    }
    return Literals.uninterpreted(value)
        .orElseThrow(
            () -> error("is " + value + ", which has no exact $fp literal; use an IEEE encoding"));
  }

  private void checkConstant(CType type, boolean suitsPlaceholder) {
    if (placeholder.assigned()) {
      CType wanted = wanted(type);
      throw error(
          "is a constant, which cannot be assigned to; use %s with a variable of type %s"
              .formatted(wanted.placeholder, wanted.label()));
    }
    if (!suitsPlaceholder) {
      throw wrongType(type);
    }
  }

  private InlineCodeException wrongType(CType type) {
    return error(
        "has type %s, but %s means %s; use %s"
            .formatted(type.label(), placeholder.text(), wanted(type).label(), type.placeholder));
  }

  private InlineCodeException misfit(String value) {
    String type = placeholder.type().orElseThrow().label();
    return error("is %s, which does not fit %s (%s)".formatted(value, placeholder.text(), type));
  }

  private InlineCodeException error(String predicate) {
    return new InlineCodeException(
        "argument " + number + " " + predicate, format, placeholder.offset());
  }
}
