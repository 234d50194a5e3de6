package io.github.witnesskit.replay.c;

import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.source.CExpansion;
import io.github.witnesskit.source.CIndex;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Scope.Meaning;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Defines the functions and variables that a program uses, and that nobody else defines. */
@SuppressWarnings("EnumOrdinal") // The numbers of the types mean nothing outside one build.
final class CSupport {
  private CSupport() {}

  /** A type that also serves a caller who has not declared the function, and so expects an int. */
  static String abi(CNondetType type) {
    return type.width(DataModel.LP64) <= 32 && !type.isFloating() ? "int" : type.toString();
  }

  /** The nondet and error functions, for the end of a unit. */
  static String definitions(CLibrary library, Property property, DataModel model, CTables tables) {
    StringBuilder out = new StringBuilder(CInsertions.UNTAGGED);
    library.inputs.forEach(
        (name, type) -> {
          // ILP32 has no 128-bit integers, so a program that compiles does not call these.
          if (model == DataModel.LP64 || type.width(model) < 128) {
            out.append(function(abi(type), name, "return " + input(type, model) + ";"));
          }
        });
    Map<String, String> bodies =
        new TreeMap<>(
            Map.of(CIndex.REACH_ERROR, "__wrap_abort();", "__VERIFIER_error", "__wrap_abort();"));
    property
        .errorFunctions()
        .forEach(name -> bodies.put(name, "__wk_error(" + tables.number(name) + ");"));
    bodies.keySet().removeAll(library.defined);
    bodies.keySet().removeAll(library.functions);
    bodies.forEach((name, body) -> out.append(function("void", name, body)));
    return out.toString();
  }

  /** A source of its own for the names that the linker has missed. */
  static String stubs(Set<String> names, List<CExpansion> units, CTables tables) {
    StringBuilder out = new StringBuilder();
    for (String name : names) {
      if (CAssumes.NAMES.contains(name)) {
        int reason = tables.number("replay cannot follow " + name + " through a pointer");
        out.append(function("void", name, "__wk_give_up(" + reason + ");"));
      } else if (name.startsWith("__SMACK_")) {
        int reason = tables.number("replay cannot run " + name);
        out.append(function("void", name, "__wk_give_up(" + reason + ");"));
      } else if (units.stream()
          .anyMatch(unit -> unit.meaningOf(name, unit.text().length()) == Meaning.VARIABLE)) {
        out.append("long double __wk_own_%s[1 << 16] __asm__(\"%1$s\");\n".formatted(name));
      } else {
        boolean ends = units.stream().anyMatch(unit -> unit.neverReturning().contains(name));
        out.append(function("long long", name, ends ? "__wrap_abort();" : "return 0;"));
      }
    }
    return out.toString();
  }

  private static String input(CNondetType type, DataModel model) {
    if (type.isFloating()) {
      return "__wk_real(" + type.ordinal() + ", " + (type == CNondetType.FLOAT ? 1 : 0) + ")";
    }
    String cast =
        type == CNondetType.POINTER
            ? "(void *) (long)"
            : type.isSigned() ? "" : "(unsigned long long)";
    return cast
        + "__wk_integer("
        + type.ordinal()
        + ", "
        + type.width(model)
        + ", "
        + (type.isSigned() ? 1 : 0)
        + ")";
  }

  /** It has another name in C, so that it need not agree with the program's declaration. */
  private static String function(String type, String name, String body) {
    String head = type + " __wk_own_" + name + "(void)";
    return head + " __asm__(\"" + name + "\");" + head + "{" + body + "}\n";
  }
}
