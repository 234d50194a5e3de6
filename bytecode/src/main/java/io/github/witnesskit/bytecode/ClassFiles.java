package io.github.witnesskit.bytecode;

import io.github.witnesskit.BytecodeSites;
import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import io.github.witnesskit.text.FileErrors;
import io.github.witnesskit.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Finds the sites of bytecode offsets in the class files that javac made of a task.
 *
 * <pre>{@code
 * ClassFiles classes = ClassFiles.of(List.of(Path.of("classes")));
 * CallSite site = classes.site("pkg.Main", "main([Ljava/lang/String;)V", 17);
 * }</pre>
 *
 * <p>A class is read once, when it is first asked for, and is never loaded. No file stays open.
 * Safe for several threads.
 */
public final class ClassFiles implements BytecodeSites {
  private final List<Path> classPath;
  private final Map<String, CompiledClass> classes = new HashMap<>();
  private final Map<String, InputException> failures = new HashMap<>();

  private ClassFiles(List<Path> classPath) {
    this.classPath = List.copyOf(classPath);
  }

  /** Takes directories and jars. As for {@code java}, the first that has a class counts. */
  public static ClassFiles of(List<Path> classPath) {
    return new ClassFiles(classPath);
  }

  @Override
  public CallSite.InClass site(String className, String method, int offset) throws InputException {
    return named(className).method(method).site(offset);
  }

  @Override
  public Optional<Value.Type> nondetType(String className, String method, int offset)
      throws InputException {
    return named(className).method(method).nondetAt(offset).flatMap(Value.Type::named);
  }

  private synchronized CompiledClass named(String className) throws InputException {
    CompiledClass known = classes.get(className);
    if (known != null) {
      return known;
    }
    InputException failure = failures.get(className);
    if (failure != null) {
      throw failure;
    }
    try {
      known = find(className.replace('.', '/'));
      classes.put(className, known);
      return known;
    } catch (InputException e) {
      failures.put(className, e);
      throw e;
    }
  }

  private CompiledClass find(String name) throws InputException {
    for (Path entry : classPath) {
      try {
        CompiledClass found =
            Files.isRegularFile(entry) ? inJar(entry, name) : inDirectory(entry, name);
        if (found != null) {
          return found;
        }
      } catch (InputException e) {
        throw e;
      } catch (IOException e) {
        throw new InputException(
            Code.BAD_CLASS_FILE,
            Place.of(entry.toString()),
            entry + " cannot be read as a jar or directory: " + FileErrors.reason(e));
      }
    }
    throw new InputException(
        Code.BAD_CLASS_FILE,
        Place.NONE,
        "the class " + Printable.excerpt(name.replace('/', '.')) + " is not on the class path");
  }

  private static @Nullable CompiledClass inJar(Path jar, String name) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      ZipEntry entry = zip.getEntry(name + ".class");
      return entry == null ? null : CompiledClass.read(zip.getInputStream(entry), name);
    }
  }

  private static @Nullable CompiledClass inDirectory(Path directory, String name)
      throws IOException {
    Path relative;
    try {
      relative = directory.getFileSystem().getPath(name + ".class");
    } catch (InvalidPathException e) {
      return null;
    }
    if (relative.getRoot() != null || !Files.isRegularFile(directory.resolve(relative))) {
      return null;
    }
    try (InputStream in = Files.newInputStream(directory.resolve(relative))) {
      return CompiledClass.read(in, name);
    }
  }
}
