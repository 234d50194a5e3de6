package io.github.witnesskit.replay.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** One compilation in memory, against nothing but the JDK and {@link Hooks}. */
final class Javac implements Closeable {
  private static final List<String> OPTIONS =
      List.of(
          "-proc:none",
          "-Xlint:none",
          "-nowarn",
          "-Xmaxerrs",
          "100000",
          "-g:source,lines",
          "-XDstringConcat=inline");

  /** A source, and its number in the program. */
  static final class Source extends SimpleJavaFileObject {
    private final int file;
    private final String text;

    Source(String name, int file, String text) {
      super(MemoryFiles.uri(name), Kind.SOURCE);
      this.file = file;
      this.text = text;
    }

    int file() {
      return file;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }
  }

  /** An error, at an offset in a source. */
  record Problem(int file, int offset, String message) {}

  private interface Phase<T> {
    T run() throws IOException;
  }

  private final DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
  private final MemoryFiles files;
  private final JavacTask task;
  private final List<CompilationUnitTree> units = new ArrayList<>();

  /**
   * Parses sources.
   *
   * @param asJava8 whether {@code _}, {@code var}, {@code yield} and {@code record} are names
   */
  Javac(List<Source> sources, boolean asJava8) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager standard = compiler.getStandardFileManager(null, null, UTF_8);
    standard.setLocation(StandardLocation.CLASS_PATH, List.of());
    files = new MemoryFiles(standard);
    List<String> options = new ArrayList<>(OPTIONS);
    if (asJava8) {
      // Without that file a JDK knows only its own library.
      boolean hasOldLibraries =
          Files.exists(Path.of(System.getProperty("java.home"), "lib", "ct.sym"));
      options.addAll(List.of(hasOldLibraries ? "--release" : "-source", "8"));
    }
    task =
        (JavacTask)
            compiler.getTask(Writer.nullWriter(), files, diagnostics, options, null, sources);
    guarded(task::parse).forEach(units::add);
  }

  /** The trees of the sources, in order. */
  List<CompilationUnitTree> units() {
    return units;
  }

  Trees trees() {
    return Trees.instance(task);
  }

  Elements elements() {
    return task.getElements();
  }

  /** Gives the trees their types. False if there is an error. */
  boolean analyze() throws IOException {
    if (problems().isEmpty()) {
      guarded(task::analyze);
    }
    return problems().isEmpty();
  }

  /** Makes the classes, and spoils the trees. Empty if there is an error. */
  Optional<List<TaskClass>> generate() throws IOException {
    if (problems().isEmpty()) {
      guarded(task::generate);
    }
    return problems().isEmpty() ? Optional.of(files.classes()) : Optional.empty();
  }

  List<Problem> problems() {
    List<Problem> problems = new ArrayList<>();
    for (Diagnostic<? extends JavaFileObject> each : diagnostics.getDiagnostics()) {
      if (each.getKind() == Diagnostic.Kind.ERROR) {
        problems.add(
            new Problem(
                each.getSource() instanceof Source source ? source.file : JavaStubs.FILE,
                (int) Math.max(each.getPosition(), 0),
                each.getMessage(Locale.ROOT).replaceAll("\\s+", " ")));
      }
    }
    return problems;
  }

  @Override
  public void close() throws IOException {
    files.close();
  }

  private static <T> T guarded(Phase<T> phase) throws IOException {
    try {
      return phase.run();
    } catch (IllegalStateException crash) {
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException("replay was interrupted");
      }
      throw new InputException(Code.NOT_COMPILED, Place.NONE, "the compiler crashed on this task");
    }
  }
}
