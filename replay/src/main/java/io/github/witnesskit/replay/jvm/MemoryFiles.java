package io.github.witnesskit.replay.jvm;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.replay.jvm.child.Hooks;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;

/** Shows the compiler {@link Hooks} as its class path, and keeps the classes that it writes. */
final class MemoryFiles extends ForwardingJavaFileManager<JavaFileManager> {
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

  /** The bytecode of one of this module's classes. */
  static InputStream bytecodeOf(Class<?> type) {
    return requireNonNull(type.getResourceAsStream("/" + pathOf(type)));
  }

  static String pathOf(Class<?> type) {
    return type.getName().replace('.', '/') + ".class";
  }

  static URI uri(String name) {
    try {
      return new URI("memory", "", "/" + name, null);
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(name, e);
    }
  }

  List<TaskClass> classes() throws IOException {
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
    return location == StandardLocation.CLASS_PATH
            && packageName.equals(Hooks.class.getPackageName())
        ? List.of(new HooksClass())
        : super.list(location, packageName, kinds, recurse);
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof HooksClass
        ? Hooks.class.getName()
        : super.inferBinaryName(location, file);
  }

  @Override
  public JavaFileObject getJavaFileForOutput(
      Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
    int file = sibling instanceof Javac.Source source ? source.file() : JavaStubs.FILE;
    ClassOutput output = new ClassOutput(className, file);
    outputs.add(output);
    return output;
  }
}
