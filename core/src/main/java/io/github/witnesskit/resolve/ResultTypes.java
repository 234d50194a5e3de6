package io.github.witnesskit.resolve;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.NondetType;
import io.github.witnesskit.task.TypedValues;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Tells what calls can return, for those who write a witness and those who check one. */
public final class ResultTypes {
  /** The values of an integer type. */
  private record Range(BigInteger least, BigInteger most) {
    static Range signed(int width) {
      BigInteger half = BigInteger.ONE.shiftLeft(width - 1);
      return new Range(half.negate(), half.subtract(BigInteger.ONE));
    }

    static Range unsigned(int width) {
      return new Range(BigInteger.ZERO, BigInteger.ONE.shiftLeft(width).subtract(BigInteger.ONE));
    }

    boolean contains(BigInteger integer) {
      return least.compareTo(integer) <= 0 && integer.compareTo(most) <= 0;
    }
  }

  private static final Set<Value.Type> INTEGERS =
      Set.of(Value.Type.INT, Value.Type.UNSIGNED_INT, Value.Type.LONG, Value.Type.UNSIGNED_LONG);

  private final Resolver resolver;

  public ResultTypes(Resolver resolver) {
    this.resolver = resolver;
  }

  /** Whether there is a call, and none of them returns anything. */
  public static boolean areVoid(List<? extends Construct> calls) {
    for (Construct construct : calls) {
      if (!(construct instanceof Construct.Call call && call.isVoid())) {
        return false;
      }
    }
    return !calls.isEmpty();
  }

  /** Whether there is a call, and each is a nondet call whose result cannot equal a value. */
  public boolean exclude(Constraint.Result one, List<? extends Construct> calls) {
    for (Construct construct : calls) {
      if (!(construct instanceof Construct.Call call) || call.nondetType().isEmpty()) {
        return false;
      }
      if (canEqual(one, call)) {
        return false;
      }
    }
    return !calls.isEmpty();
  }

  /** Whether a constant is not itself the result of a call, but results round to it. */
  boolean isRounded(Constraint.Result one, List<? extends Construct> calls) {
    if (!one.value().type().isFloating()) {
      return false;
    }
    for (Construct construct : calls) {
      if (construct instanceof Construct.Call call && call.nondetType().isPresent()) {
        if (resolver.typed(one, call).isEmpty() && isRoundedInteger(one.value(), call)) {
          return true;
        }
      }
    }
    return false;
  }

  /** A comparison converts: C's -1 can equal an unsigned result, and any integer a floating one. */
  private boolean canEqual(Constraint.Result one, Construct.Call call) {
    if (resolver.typed(one, call).isPresent()) {
      return true;
    }
    Value value = one.value();
    if (value.type().isFloating()) {
      return one.typed() && isRoundedInteger(value, call);
    }
    if (!INTEGERS.contains(value.type())) {
      return false;
    }
    boolean returnsFloating = fits(Value.of(0.5f), call);
    if (returnsFloating) {
      return true;
    }
    if (resolver.language() == Language.JAVA) {
      return false;
    }
    return switch (value.type()) {
      case INT ->
          value.bits() < 0
              && (fits(Value.ofBits(Value.Type.UNSIGNED_INT, value.bits()), call)
                  || fits(Value.ofBits(Value.Type.UNSIGNED_LONG, value.bits()), call));
      case UNSIGNED_INT -> fits(Value.ofBits(Value.Type.INT, value.bits()), call);
      case LONG -> fits(Value.ofBits(Value.Type.UNSIGNED_LONG, value.bits()), call);
      default -> fits(Value.ofBits(Value.Type.LONG, value.bits()), call);
    };
  }

  /**
   * {@code INT_MAX == 2147483648.0f}, as the comparison rounds the integer. And {@code 0 == -0.0}.
   */
  private boolean isRoundedInteger(Value constant, Construct.Call call) {
    return integersEqualTo(constant, call.nondetType().orElseThrow(), resolver.dataModel()) > 0;
  }

  /** Whether more than one result equals a constant, as 16777216 and 16777217 do 16777216f. */
  static boolean fitsSeveral(Value constant, NondetType type, Optional<DataModel> model) {
    return constant.type().isFloating() && integersEqualTo(constant, type, model) > 1;
  }

  /**
   * Counts the values of an integer type that equal a floating constant. They lie in a row, so the
   * nearest and its two neighbours tell whether there are none, one or several.
   */
  private static int integersEqualTo(Value constant, NondetType type, Optional<DataModel> model) {
    double number = constant.doubleValue();
    Range range = rangeOf(type, model.orElse(DataModel.LP64)).orElse(null);
    if (range == null || !Double.isFinite(number)) {
      return 0;
    }
    BigInteger nearest = new BigDecimal(number).toBigInteger().max(range.least).min(range.most);
    int count = 0;
    for (int step = -1; step <= 1; step++) {
      BigInteger integer = nearest.add(BigInteger.valueOf(step));
      double rounded =
          constant.type() == Value.Type.FLOAT ? integer.floatValue() : integer.doubleValue();
      if (rounded == number && range.contains(integer)) {
        count++;
      }
    }
    return count;
  }

  /** Empty for a type that is no integer type. */
  private static Optional<Range> rangeOf(NondetType type, DataModel model) {
    if (type instanceof NondetType.OfJava java) {
      return switch (java.type()) {
        case BYTE -> Optional.of(Range.signed(Byte.SIZE));
        case SHORT -> Optional.of(Range.signed(Short.SIZE));
        case CHAR -> Optional.of(Range.unsigned(Character.SIZE));
        case INT -> Optional.of(Range.signed(Integer.SIZE));
        case LONG -> Optional.of(Range.signed(Long.SIZE));
        default -> Optional.empty();
      };
    }
    if (!(type instanceof CNondetType c) || c.isFloating() || c == CNondetType.POINTER) {
      return Optional.empty();
    }
    int width = TypedValues.width(c, model);
    return Optional.of(c.isSigned() ? Range.signed(width) : Range.unsigned(width));
  }

  private boolean fits(Value value, Construct.Call call) {
    return resolver.typed(new Constraint.Result(value), call).isPresent();
  }
}
