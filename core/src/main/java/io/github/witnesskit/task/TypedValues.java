package io.github.witnesskit.task;

import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.NondetType;
import io.github.witnesskit.source.literal.Literal;
import io.github.witnesskit.source.literal.ValueType;
import java.util.Optional;

/** Holds the {@link Value}s of a witness against the types that the source index knows. */
public final class TypedValues {
  private TypedValues() {}

  /** The API's name for a type. Both enums have the same constants. */
  public static Value.Type typeOf(ValueType type) {
    return Value.Type.valueOf(type.name());
  }

  /** The index's name for a type. */
  public static ValueType indexTypeOf(Value.Type type) {
    return ValueType.valueOf(type.name());
  }

  public static Value valueOf(Literal literal) {
    if (literal.type() == ValueType.STRING) {
      return Value.of(literal.string());
    }
    return Value.ofBits(typeOf(literal.type()), literal.bits());
  }

  /**
   * The same value in the type of a nondet call, if the call can return it.
   *
   * @param model tells the widths of C's types; if it is empty, the value may fit either
   */
  public static Optional<Value> fit(NondetType type, Value value, Optional<DataModel> model) {
    if (type instanceof NondetType.OfJava java) {
      return value.as(typeOf(java.type()));
    }
    if (type instanceof CNondetType c) {
      Optional<Value> typed = fit(c, value, model.orElse(DataModel.LP64));
      return typed.isPresent() || model.isPresent() ? typed : fit(c, value, DataModel.ILP32);
    }
    boolean fits = type == NondetType.Unknown.NUMBER && value.type() != Value.Type.STRING;
    return fits ? Optional.of(value) : Optional.empty();
  }

  /** The same value in a C type, if that holds it exactly. The only pointer is null. */
  public static Optional<Value> fit(CNondetType type, Value value, DataModel model) {
    Value number = value.type() == Value.Type.BOOLEAN ? Value.of((int) value.bits()) : value;
    if (type == CNondetType.POINTER) {
      return number.as(Value.Type.INT).filter(address -> address.bits() == 0);
    }
    if (type == CNondetType.INT128) {
      return number.as(Value.Type.LONG).or(() -> number.as(Value.Type.UNSIGNED_LONG));
    }
    Optional<Value> promoted = number.as(valueType(type, model));
    int width = width(type, model);
    if (width >= Integer.SIZE) {
      return promoted;
    }
    long count = 1L << width;
    long least = type.isSigned() ? -count / 2 : 0;
    return promoted.filter(typed -> least <= typed.bits() && typed.bits() < least + count);
  }

  /** As {@link #fit}, for a literal without a type of its own: 1 can be true, and 0.1 a float. */
  public static Optional<Value> fitUntyped(
      NondetType type, Value value, Optional<DataModel> model) {
    if (type instanceof NondetType.OfJava java) {
      return fitUntyped(typeOf(java.type()), value);
    }
    return fit(type, value, model);
  }

  /** The same for a type of Java. */
  public static Optional<Value> fitUntyped(Value.Type type, Value value) {
    Optional<Value> exact = value.as(type);
    if (exact.isPresent() || type == Value.Type.STRING) {
      return exact;
    }
    return value.text().flatMap(text -> Value.parse(type, text));
  }

  /** Whether a branch can go a way: true or false, or for a switch an integer or default. */
  public static boolean canTake(Construct.Branch branch, String way) {
    if (way.equals("true") || way.equals("false")) {
      return !branch.isSwitch();
    }
    return branch.isSwitch() && Waypoint.Branching.isWay(way);
  }

  /** The number of a C type's value bits, with the sign. */
  public static int width(CNondetType type, DataModel model) {
    return model == DataModel.ILP32 ? type.widthInIlp32() : type.widthInLp64();
  }

  /** The type of a C type's values. Types wider than 64 bits have only the values that fit it. */
  public static Value.Type valueType(CNondetType type, DataModel model) {
    if (type.isFloating()) {
      return type == CNondetType.FLOAT ? Value.Type.FLOAT : Value.Type.DOUBLE;
    }
    int width = width(type, model);
    if (width > Integer.SIZE) {
      return type.isSigned() ? Value.Type.LONG : Value.Type.UNSIGNED_LONG;
    }
    boolean promotesToInt = type.isSigned() || width < Integer.SIZE;
    return promotesToInt ? Value.Type.INT : Value.Type.UNSIGNED_INT;
  }
}
