package io.github.witnesskit.replay.jvm.copy;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.replay.jvm.compile.Stubs;
import io.github.witnesskit.resolve.java.JavaTaskIndex;
import io.github.witnesskit.source.SourceFile;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Tells a program's libraries from its sources. */
public final class Libraries {
  private static final String CLASS = ".class";

  private Libraries() {}

  /** Refuses a jar or a class file among the inputs. */
  public static void refuseAmongInputs(JavaTaskIndex index) throws InputException {
    for (SourceFile file : index.sources().files()) {
      if (file.name().endsWith(".jar") || file.name().endsWith(CLASS)) {
        throw new InputException(
            Code.NO_SOURCE,
            Place.of(file.name()),
            "this is no source; take it out of the inputs, and give libraries to Replay.withClassPath()");
      }
    }
  }

  /** False if a class path has only directories with what javac has made of the task itself. */
  static boolean mayBeOn(List<Path> classPath, JavaTaskIndex index) {
    for (Path entry : classPath) {
      if (Files.isDirectory(entry) ? mayBeIn(entry, index) : Files.exists(entry)) {
        return true;
      }
    }
    return false;
  }

  private static boolean mayBeIn(Path directory, JavaTaskIndex index) {
    try (Stream<Path> files = Files.walk(directory, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .map(file -> directory.relativize(file).toString())
          .filter(path -> path.endsWith(CLASS))
          .map(Libraries::topLevelClass)
          .anyMatch(name -> !name.startsWith(Stubs.PACKAGE) && index.declaring(name).isEmpty());
    } catch (IOException | UncheckedIOException cannotTell) {
      return true;
    }
  }

  /** {@code shop.Cart} for {@code shop/Cart$Item.class}. */
  private static String topLevelClass(String path) {
    return path.replaceFirst("(\\$.*)?\\.class$", "").replace(File.separatorChar, '.');
  }
}
