package io.github.witnesskit.replay.jvm;

import io.github.witnesskit.Value;
import io.github.witnesskit.replay.jvm.child.Hooks;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The sources that replay adds to a Java task. They are not classes of this library, because a
 * verifier that embeds it has a Verifier of its own.
 */
final class JavaStubs {
  static final String PACKAGE = "org.sosy_lab.sv_benchmarks";

  /** {@link Hooks}, under a name that no variable of the program hides, as {@code io} could. */
  static final String HOOKS = "witnesskit$.Hooks.";

  /** The number of their file. */
  static final int FILE = -1;

  private static final Set<Value.Type> TYPES = EnumSet.range(Value.Type.BOOLEAN, Value.Type.STRING);

  private JavaStubs() {}

  /** Whether the Verifier has a nondet method of this name. */
  static boolean isInput(String method) {
    return Value.Type.named(method).filter(type -> type.function().equals(method)).isPresent();
  }

  /** The type with this first letter in its descriptor. */
  static Value.Type typeOf(int letter) {
    return letter == 'L'
        ? Value.Type.STRING
        : Value.Type.named(Character.toString(letter)).orElseThrow();
  }

  /** A task may bring its own {@code ObjectFactory}. */
  static List<Javac.Source> sources(boolean withFactory) {
    String hooks =
        "package witnesskit$; public class Hooks extends " + Hooks.class.getName() + " {}";
    String factory =
        "package " + PACKAGE + "; public interface ObjectFactory<T> { T createObject(); }";
    return List.of(
        new Javac.Source("Hooks.java", FILE, hooks),
        new Javac.Source("Verifier.java", FILE, verifier()),
        new Javac.Source("ObjectFactory.java", FILE, withFactory ? factory : ""));
  }

  private static String verifier() {
    String hooks = Hooks.class.getName() + ".";
    StringBuilder out = new StringBuilder("package " + PACKAGE + "; public final class Verifier {");
    for (Value.Type type : TYPES) {
      String letter = "('" + type.descriptor().charAt(0) + "')";
      String value =
          switch (type) {
            case STRING -> hooks + "text()";
            case BOOLEAN -> hooks + "bits" + letter + " != 0";
            case FLOAT, DOUBLE -> "(" + type + ") " + hooks + "real" + letter;
            default -> "(" + type + ") " + hooks + "bits" + letter;
          };
      out.append("public static " + type + " " + type.function() + "() { return " + value + "; }");
    }
    return out.append("public static void assume(boolean c) { " + hooks + "assume(c); }")
        .append("public static <T> T nondetObject(Class<T> type, ObjectFactory<T> factory) {")
        .append("return factory.createObject(); } }")
        .toString();
  }
}
