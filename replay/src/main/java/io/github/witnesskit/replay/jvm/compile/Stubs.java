package io.github.witnesskit.replay.jvm.compile;

import io.github.witnesskit.Value;
import io.github.witnesskit.replay.jvm.child.Hooks;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The sources that replay adds to a Java task. They are not classes of this library, because a
 * verifier that embeds it has a Verifier of its own.
 */
public final class Stubs {
  public static final String PACKAGE = "org.sosy_lab.sv_benchmarks";

  /** {@link Hooks}, under a name that no variable of the program hides, as {@code io} could. */
  public static final String HOOKS = "witnesskit$.Hooks.";

  private static final Set<Value.Type> TYPES = EnumSet.range(Value.Type.BOOLEAN, Value.Type.STRING);

  private Stubs() {}

  /** Whether the Verifier has a nondet method of this name. */
  public static boolean isInput(String method) {
    return Value.Type.named(method).filter(type -> type.function().equals(method)).isPresent();
  }

  /** The type with this first letter in its descriptor. */
  public static Value.Type typeOf(int letter) {
    if (letter == 'L') {
      return Value.Type.STRING;
    }
    return Value.Type.named(Character.toString(letter)).orElseThrow();
  }

  /**
   * The short name of the hooks, the Verifier, and last the {@code ObjectFactory} that it needs.
   */
  public static List<Javac.Source> sources() {
    String hooks =
        "package witnesskit$; public class Hooks extends " + Hooks.class.getName() + " {}";
    String factory =
        "package " + PACKAGE + "; public interface ObjectFactory<T> { T createObject(); }";
    return List.of(
        new Javac.Source("Hooks.java", Javac.OWN_FILE, hooks),
        new Javac.Source("Verifier.java", Javac.OWN_FILE, verifier()),
        new Javac.Source("ObjectFactory.java", Javac.OWN_FILE, factory));
  }

  /** The same, for a task that brings its own {@code ObjectFactory}. */
  public static List<Javac.Source> sourcesWithoutFactory() {
    return sources().subList(0, 2);
  }

  /**
   * The source of the Verifier, all on one line.
   *
   * <pre>{@code
   * public static boolean nondetBoolean() { return Hooks.bits('Z') != 0; }
   * public static int nondetInt() { return (int) Hooks.bits('I'); }
   * public static float nondetFloat() { return (float) Hooks.real('F'); }
   * public static String nondetString() { return Hooks.text(); }
   * public static void assume(boolean c) { Hooks.assume(c); }
   * }</pre>
   */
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
