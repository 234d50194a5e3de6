package io.github.witnesskit.replay.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.replay.child.Inputs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles in memory, against nothing but the JDK and {@link Inputs}. */
final class Javac {
  private static final List<String> OPTIONS =
      List.of("-proc:none", "-Xlint:none", "-nowarn", "-g:source,lines", "-XDstringConcat=inline");

  /** A source. Its file is a number in the task, or negative for one of replay's own. */
  static final class Source extends SimpleJavaFileObject {
    private final String name;
    private final int file;
    private final String text;

    Source(String name, int file, String text) {
      super(uri(name), Kind.SOURCE);
      this.name = name;
      this.file = file;
      this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }
  }

  /** A compiled class, and the number of its source. */
  static final class Output extends SimpleJavaFileObject {
    final String className;
    final int file;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    private Output(String className, int file) {
      super(uri("Output.class"), Kind.CLASS);
      this.className = className;
      this.file = file;
    }

    byte[] bytes() {
      return bytes.toByteArray();
    }

    @Override
    public OutputStream openOutputStream() {
      return bytes;
    }
  }

  private Javac() {}

  static List<Output> compile(List<Source> sources) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw new InputException(
          Code.NO_COMPILER, Place.NONE, "this Java has no compiler; use a JDK");
    }
    DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
    try (StandardJavaFileManager standard = compiler.getStandardFileManager(null, null, UTF_8)) {
      standard.setLocation(StandardLocation.CLASS_PATH, List.of());
      InMemory files = new InMemory(standard);
      if (compiler.getTask(Writer.nullWriter(), files, problems, OPTIONS, null, sources).call()) {
        return files.outputs;
      }
    }
    for (Diagnostic<? extends JavaFileObject> problem : problems.getDiagnostics()) {
      if (problem.getKind() == Diagnostic.Kind.ERROR) {
        String name = problem.getSource() instanceof Source source ? source.name : "";
        throw new InputException(
            Code.NOT_COMPILED,
            Place.of(name, (int) problem.getLineNumber()),
            "does not compile: " + problem.getMessage(Locale.ROOT).replaceAll("\\s+", " "));
      }
    }
    throw new InputException(Code.NOT_COMPILED, Place.NONE, "the compiler crashed on this task");
  }

  /** The bytecode of one of this module's classes. */
  static InputStream bytecodeOf(Class<?> type) {
    return requireNonNull(type.getResourceAsStream("/" + pathOf(type.getName())));
  }

  static String pathOf(String className) {
    return className.replace('.', '/') + ".class";
  }

  private static URI uri(String name) {
    try {
      return new URI("memory", "", "/" + name, null);
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(name, e);
    }
  }

  private static final class InputsClass extends SimpleJavaFileObject {
    InputsClass() {
      super(uri(pathOf(Inputs.class.getName())), Kind.CLASS);
    }

    @Override
    public InputStream openInputStream() {
      return bytecodeOf(Inputs.class);
    }
  }

  private static final class InMemory extends ForwardingJavaFileManager<JavaFileManager> {
    private final List<Output> outputs = new ArrayList<>();

    InMemory(JavaFileManager standard) {
      super(standard);
    }

    @Override
    public Iterable<JavaFileObject> list(
        Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
        throws IOException {
      return location == StandardLocation.CLASS_PATH
              && packageName.equals(Inputs.class.getPackageName())
          ? List.of(new InputsClass())
          : super.list(location, packageName, kinds, recurse);
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
      return file instanceof InputsClass
          ? Inputs.class.getName()
          : super.inferBinaryName(location, file);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
      Output output = new Output(className, sibling instanceof Source source ? source.file : -1);
      outputs.add(output);
      return output;
    }
  }
}
