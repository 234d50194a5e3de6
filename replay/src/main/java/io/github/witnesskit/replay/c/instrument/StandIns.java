package io.github.witnesskit.replay.c.instrument;

import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.replay.c.runtime.Tables;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.task.TypedValues;
import java.util.Map;
import java.util.TreeMap;

/** Defines the nondet and error functions, where the program does not. */
@SuppressWarnings("EnumOrdinal") // The numbers of the types mean nothing outside one build.
public final class StandIns {
  private StandIns() {}

  /** ILP32 has no 128-bit integers, so a program that compiles asks for none. */
  public static boolean exists(CNondetType type, DataModel model) {
    return model == DataModel.LP64 || TypedValues.width(type, model) < 128;
  }

  /** A type that also serves a caller who has not declared the function, and so expects an int. */
  static String abi(CNondetType type) {
    boolean fitsInt = TypedValues.width(type, DataModel.LP64) <= 32 && !type.isFloating();
    return fitsInt ? "int" : type.toString();
  }

  /**
   * The nondet and error functions, for the end of a unit.
   *
   * <pre>{@code
   * int __VERIFIER_nondet_short(void) { return __wk_integer(TYPE, 16, 1); }
   * void reach_error(void) { __wk_error(1); }
   * }</pre>
   */
  static String definitions(
      OutsideNames outside, Property property, DataModel model, Tables tables) {
    StringBuilder out = new StringBuilder(Tags.END);
    outside.inputs.forEach(
        (name, type) -> {
          if (exists(type, model)) {
            out.append(function(abi(type), name, "return " + input(type, model) + ";"));
          }
        });
    Map<String, String> bodies =
        new TreeMap<>(
            Map.of(
                CTaskIndex.REACH_ERROR, "__wrap_abort();", "__VERIFIER_error", "__wrap_abort();"));
    property
        .errorFunctions()
        .forEach(name -> bodies.put(name, "__wk_error(" + tables.number(name) + ");"));
    bodies.keySet().removeAll(outside.defined());
    bodies.keySet().removeAll(outside.functions);
    bodies.forEach((name, body) -> out.append(function("void", name, body)));
    return out.toString();
  }

  /**
   * Asks inputs.c for a value: {@code __wk_real(type, is_float)} or {@code __wk_integer(type,
   * width, is_signed)}.
   */
  static String input(CNondetType type, DataModel model) {
    if (type.isFloating()) {
      return "__wk_real(" + type.ordinal() + ", " + Tables.flag(type == CNondetType.FLOAT) + ")";
    }
    String call =
        "__wk_integer("
            + type.ordinal()
            + ", "
            + TypedValues.width(type, model)
            + ", "
            + Tables.flag(type.isSigned())
            + ")";
    if (type == CNondetType.POINTER) {
      return "(void *) (long)" + call;
    }
    if (type.isSigned()) {
      return call;
    }
    return "(unsigned long long)" + call;
  }

  /**
   * Only the linker sees a function's real name, so it need not agree with the program's
   * declaration.
   *
   * <pre>{@code
   * int __wk_own_f(void) __asm__("f"); int __wk_own_f(void) { BODY }
   * }</pre>
   */
  static String function(String type, String name, String body) {
    String head = type + " __wk_own_" + name + "(void)";
    return head + " __asm__(\"" + name + "\");" + head + "{" + body + "}\n";
  }
}
