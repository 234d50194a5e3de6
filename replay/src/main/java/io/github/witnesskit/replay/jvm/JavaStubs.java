package io.github.witnesskit.replay.jvm;

import io.github.witnesskit.Value;
import io.github.witnesskit.replay.child.Inputs;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The sources that replay adds to a Java task. They are not classes of this library, because a
 * verifier that embeds it has a Verifier of its own.
 */
final class JavaStubs {
  static final String PACKAGE = "org.sosy_lab.sv_benchmarks";

  /** {@link Inputs}, under a name that no variable of the program hides, as {@code io} could. */
  static final String INPUTS = "witnesskit$.Inputs";

  /** Starts the names of the Verifier's methods that take the number of their call's site. */
  static final String PLACED = "at$";

  private JavaStubs() {}

  static Set<Value.Type> types() {
    return EnumSet.range(Value.Type.BOOLEAN, Value.Type.STRING);
  }

  /** A task may bring its own {@code ObjectFactory}. */
  static List<Javac.Source> sources(boolean withFactory) {
    String inputs =
        "package witnesskit$; public class Inputs extends " + Inputs.class.getName() + " {}";
    String factory =
        "package " + PACKAGE + "; public interface ObjectFactory<T> { T createObject(); }";
    return List.of(
        new Javac.Source("Inputs.java", -1, inputs),
        new Javac.Source("Verifier.java", -1, verifier()),
        new Javac.Source("ObjectFactory.java", -1, withFactory ? factory : ""));
  }

  private static String verifier() {
    StringBuilder out = new StringBuilder("package " + PACKAGE + "; public final class Verifier {");
    for (Value.Type type : types()) {
      out.append("public static " + type + " " + type.function() + "() {")
          .append("return " + INPUTS + "." + type.function() + "(" + Inputs.INDIRECT + "); }")
          .append("public static " + type + " " + PLACED + type.function() + "(int site) {")
          .append("return " + INPUTS + "." + type.function() + "(site); }");
    }
    return out.append("public static void assume(boolean c) { " + INPUTS + ".assume(c); }")
        .append("public static <T> T nondetObject(Class<T> type, ObjectFactory<T> factory) {")
        .append("return factory.createObject(); } }")
        .toString();
  }
}
