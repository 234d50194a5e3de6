package io.github.witnesskit.replay.jvm.compile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.Trees;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.replay.jvm.child.Hooks;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.util.Elements;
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
import org.jspecify.annotations.Nullable;

/** One compilation in memory, against nothing but the JDK, {@link Hooks} and a class path. */
public final class Javac implements Closeable {
  /** In place of a file's number, for the sources that replay adds to a task. */
  public static final int OWN_FILE = -1;

  private static final List<String> OPTIONS =
      List.of(
          "-proc:none",
          "-Xlint:none",
          "-nowarn",
          "-Xmaxerrs",
          "100000",
          "-g:source,lines",
          "-XDstringConcat=inline");

  /** The version of the language. */
  public enum Level {
    /** That of the JDK which runs replay. */
    CURRENT,
    /** Here {@code _}, {@code var}, {@code yield} and {@code record} are names. */
    JAVA_8
  }

  /** A source, and its number in the program. */
  public static final class Source extends SimpleJavaFileObject {
    private final String name;
    private final int file;
    private final String text;

    public Source(String name, int file, String text) {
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

  /**
   * An error, at an offset in a source.
   *
   * @param code javac's name for it
   */
  public record Problem(int file, int offset, String code, String message) {
    /** Whether it is such as the syntax of a later Java gives. */
    public boolean isOfGrammar() {
      return Stream.of("expected", "illegal.start", "preview.feature")
          .anyMatch(start -> code.startsWith("compiler.err." + start));
    }
  }

  private interface Phase<T> {
    T run() throws IOException;
  }

  private final DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
  private final MemoryFiles files;
  private final JavacTask task;
  private final Level level;
  private final List<CompilationUnitTree> units = new ArrayList<>();

  /** The file of the task that the compiler has last begun to work on. */
  private Place current = Place.NONE;

  /** Parses sources that need no library. */
  public Javac(List<Source> sources, Level level) throws IOException {
    this(sources, List.of(), level);
  }

  /** Parses sources. Their classes hide those of the same name on the class path. */
  public Javac(List<Source> sources, List<Path> classPath, Level level) throws IOException {
    this.level = level;
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager standard = compiler.getStandardFileManager(null, null, UTF_8);
    standard.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
    if (!classPath.isEmpty()) {
      // Otherwise javac compiles the sources on that path, and runs the plug-ins on it in this JVM.
      standard.setLocation(StandardLocation.SOURCE_PATH, List.of());
      standard.setLocation(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
    }
    files = new MemoryFiles(standard);
    List<String> options = new ArrayList<>(OPTIONS);
    if (level == Level.JAVA_8) {
      // Without that file a JDK knows only its own library.
      boolean hasOldLibraries =
          Files.exists(Path.of(System.getProperty("java.home"), "lib", "ct.sym"));
      options.addAll(List.of(hasOldLibraries ? "--release" : "-source", "8"));
    }
    task =
        (JavacTask)
            compiler.getTask(Writer.nullWriter(), files, diagnostics, options, null, sources);
    task.addTaskListener(
        new TaskListener() {
          @Override
          public void started(TaskEvent event) {
            if (event.getSourceFile() instanceof Source source && source.file != OWN_FILE) {
              current = Place.of(source.name);
            }
          }
        });
    guarded(task::parse).forEach(units::add);
  }

  /** The bytecode of one of this module's classes. */
  public static InputStream bytecodeOf(Class<?> type) {
    return requireNonNull(type.getResourceAsStream("/" + pathOf(type)));
  }

  /** Such as {@code java/lang/String.class}. */
  public static String pathOf(Class<?> type) {
    return type.getName().replace('.', '/') + ".class";
  }

  public Level level() {
    return level;
  }

  /** The trees of the sources, in order. */
  public List<CompilationUnitTree> units() {
    return units;
  }

  public Trees trees() {
    return Trees.instance(task);
  }

  public Elements elements() {
    return task.getElements();
  }

  /** Gives the trees their types. False if there is an error. */
  public boolean analyze() throws IOException {
    if (problems().isEmpty()) {
      guarded(task::analyze);
    }
    return problems().isEmpty();
  }

  /** Makes the classes, and spoils the trees. Empty if there is an error. */
  public Optional<List<TaskClass>> generate() throws IOException {
    if (problems().isEmpty()) {
      guarded(task::generate);
    }
    return problems().isEmpty() ? Optional.of(files.classes()) : Optional.empty();
  }

  public List<Problem> problems() {
    List<Problem> problems = new ArrayList<>();
    for (Diagnostic<? extends JavaFileObject> each : diagnostics.getDiagnostics()) {
      if (each.getKind() == Diagnostic.Kind.ERROR) {
        problems.add(
            new Problem(
                fileOf(each.getSource()),
                (int) Math.max(each.getPosition(), 0),
                String.valueOf(each.getCode()),
                each.getMessage(Locale.ROOT).replaceAll("\\s+", " ")));
      }
    }
    return problems;
  }

  @Override
  public void close() throws IOException {
    files.close();
  }

  private <T> T guarded(Phase<T> phase) throws IOException {
    try {
      return phase.run();
    } catch (IllegalStateException crash) {
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException("replay was interrupted");
      }
      Throwable cause = Objects.requireNonNullElse(crash.getCause(), crash);
      if (cause instanceof StackOverflowError) {
        throw new InputException(Code.LIMIT, current, "is nested too deeply for javac");
      }
      throw new InputException(Code.NOT_COMPILED, current, "javac fails on it with " + cause);
    }
  }

  private static int fileOf(@Nullable FileObject object) {
    return object instanceof Source source ? source.file : OWN_FILE;
  }

  private static URI uri(String name) {
    try {
      return new URI("memory", "", "/" + name, null);
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(name, e);
    }
  }

  /** Shows the compiler {@link Hooks} on its class path, and keeps the classes that it writes. */
  private static final class MemoryFiles extends ForwardingJavaFileManager<JavaFileManager> {
    private static final class ClassOutput extends SimpleJavaFileObject {
      private final String className;
      private final int file;
      private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

      ClassOutput(String className, int file) {
        super(uri("ClassOutput.class"), Kind.CLASS);
        this.className = className;
        this.file = file;
      }

      @Override
      public OutputStream openOutputStream() {
        return bytes;
      }
    }

    private static final class HooksClass extends SimpleJavaFileObject {
      HooksClass() {
        super(uri(pathOf(Hooks.class)), Kind.CLASS);
      }

      @Override
      public InputStream openInputStream() {
        return bytecodeOf(Hooks.class);
      }
    }

    private final List<ClassOutput> outputs = new ArrayList<>();

    MemoryFiles(JavaFileManager standard) {
      super(standard);
    }

    List<TaskClass> classes() {
      List<TaskClass> classes = new ArrayList<>();
      for (ClassOutput output : outputs) {
        classes.add(new TaskClass(output.className, output.file, output.bytes.toByteArray()));
      }
      return classes;
    }

    @Override
    public Iterable<JavaFileObject> list(
        Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
        throws IOException {
      boolean isOfHooks = packageName.equals(Hooks.class.getPackageName());
      if (location == StandardLocation.CLASS_PATH && isOfHooks) {
        return List.of(new HooksClass());
      }
      return super.list(location, packageName, kinds, recurse);
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
      if (file instanceof HooksClass) {
        return Hooks.class.getName();
      }
      return super.inferBinaryName(location, file);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
      ClassOutput output = new ClassOutput(className, fileOf(sibling));
      outputs.add(output);
      return output;
    }
  }
}
