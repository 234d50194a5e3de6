package io.github.witnesskit.resolve;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.source.Construct;
import java.util.List;
import java.util.Set;

/** Tells what calls can return, for those who write a witness and those who check one. */
public final class ResultTypes {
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

  /** A comparison converts: C's -1 can equal an unsigned result, and any integer a floating one. */
  private boolean canEqual(Constraint.Result one, Construct.Call call) {
    if (resolver.typed(one, call).isPresent()) {
      return true;
    }
    Value value = one.value();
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

  private boolean fits(Value value, Construct.Call call) {
    return resolver.typed(new Constraint.Result(value), call).isPresent();
  }
}
