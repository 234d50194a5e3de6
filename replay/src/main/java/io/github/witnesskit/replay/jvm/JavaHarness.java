package io.github.witnesskit.replay.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.jvm.compile.Stubs;
import io.github.witnesskit.replay.jvm.copy.NeededFiles;
import io.github.witnesskit.replay.jvm.process.JvmGoal;
import io.github.witnesskit.resolve.java.JavaTaskIndex;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.task.TaskSources;
import io.github.witnesskit.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/**
 * Fills in the templates of a Verifier and a JUnit test. A task's text gets in only as literals.
 */
public final class JavaHarness {
  private static final String NONDET_OBJECT =
      """

        public static <T> T nondetObject(Class<T> type, ObjectFactory<T> factory) {
          return factory.createObject();
        }
      """;
  private static final String FACTORY =
      """

        public interface ObjectFactory<T> {
          T createObject();
        }
      """;

  private static final Pattern NETWORK_PACKAGE =
      Pattern.compile("javax?\\.(net|nio\\.channels)\\.");
  private static final Pattern NETWORK_NAME =
      Pattern.compile("Socket|InetAddress|HttpClient|openConnection|openStream");

  private final JavaTaskIndex index;

  public JavaHarness(JavaTaskIndex index) {
    this.index = index;
  }

  /** The source of a Verifier that returns these values. */
  public String verifier(List<Value> values, Optional<Property> property) throws IOException {
    return template("Verifier")
        .replace("/*OBJECTS*/\n", objectMembers(property))
        .replace("/*VALUES*/\n", ValueTable.of(values));
  }

  /**
   * A test with values of its own, so that several can share one Verifier.
   *
   * @throws IllegalArgumentException if the name is none that a class can have
   */
  public String test(String className, List<Value> values, Optional<Property> property)
      throws IOException {
    JavaProgram.requireCompiler();
    if (!SourceVersion.isName(className)) {
      throw new IllegalArgumentException(Printable.excerpt(className) + " is no name of a class");
    }
    JvmGoal goal = JvmGoal.of(property);
    int dot = className.lastIndexOf('.');
    String header = dot < 0 ? "" : "package " + className.substring(0, dot) + ";\n\n";
    // thrown instanceof java.lang.AssertionError || thrown instanceof java.lang.RuntimeException
    String violates =
        goal.violations().stream()
            .map(throwable -> "thrown instanceof " + throwable)
            .collect(joining(" || "));
    String options =
        JvmGoal.JVM_OPTIONS.stream()
            .map(option -> "            \"" + option + "\",\n")
            .collect(joining());
    return header
        + template("RegressionTest")
            .replace("/*NAME*/", className.substring(dot + 1))
            .replace("/*OPTIONS*/\n", options)
            .replace("/*VIOLATES*/", violates)
            .replace(
                "/*MAIN*/",
                Value.of(NeededFiles.of(index, goal.entry(), List.of()).mainClass()).literal())
            .replace("/*VALUES*/\n", ValueTable.of(values));
  }

  /** Whether the program's sources name a class of the JDK that opens a connection. */
  public boolean namesNetwork(Optional<Property> property) throws InputException {
    for (SourceFile file : NeededFiles.of(index, JvmGoal.of(property).entry(), List.of()).files()) {
      String text = new String(TaskSources.bytesOf(file), UTF_8);
      if (NETWORK_PACKAGE.matcher(text).find() && NETWORK_NAME.matcher(text).find()) {
        return true;
      }
    }
    return false;
  }

  /** The Verifier names the task's {@code ObjectFactory} only if the program needs that. */
  private String objectMembers(Optional<Property> property) throws InputException {
    boolean hasFactory = index.declaring(Stubs.PACKAGE + ".ObjectFactory").isPresent();
    if (!callsNondetObject(property)) {
      return "";
    }
    return hasFactory ? NONDET_OBJECT : NONDET_OBJECT + FACTORY;
  }

  private boolean callsNondetObject(Optional<Property> property) throws InputException {
    for (SourceFile file : NeededFiles.of(index, JvmGoal.of(property).entry(), List.of()).files()) {
      try {
        if (index.outline(file).calls().all().stream()
            .anyMatch(call -> call.callee().equals(Optional.of("nondetObject")))) {
          return true;
        }
      } catch (InputException unparsed) {
        // Only the compiler can tell, so the method had better be there.
        return true;
      }
    }
    return false;
  }

  private static String template(String name) throws IOException {
    try (InputStream in = requireNonNull(JavaHarness.class.getResourceAsStream(name + ".txt"))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
