package io.github.witnesskit.replay.jvm.copy;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.resolve.java.JavaTaskIndex;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.Sources;
import io.github.witnesskit.source.java.syntax.JavaFile;
import io.github.witnesskit.source.java.syntax.JavaFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the files that a program needs, without parsing any. Tasks share large directories of which
 * each uses little, so a file counts only if a needed file mentions one of its types, or loads
 * classes by name.
 */
public final class NeededFiles {
  private static final Set<String> LOADERS =
      Set.of("forName", "loadClass", "findClass", "findSystemClass", "ServiceLoader");

  /**
   * The files to compile, without SV-COMP's Verifier and any {@code module-info.java}.
   *
   * @param mainClass the binary name of the class to run
   * @param classPath the libraries that they are compiled against
   */
  public record Selection(String mainClass, List<SourceFile> files, List<Path> classPath) {}

  private NeededFiles() {}

  /**
   * The files for one entry point.
   *
   * @param entry the class that has {@code main}; it may lack its package if the name is unique
   * @throws InputException if no single source declares that class
   */
  public static Selection of(JavaTaskIndex index, String entry, List<Path> classPath)
      throws InputException {
    JavaFiles files = index.facts().files();
    List<SourceFile> all = new ArrayList<>();
    Map<String, List<SourceFile>> unreached = new HashMap<>();
    for (SourceFile source : files.sources().files()) {
      JavaFile file = files.file(source);
      if (!isLeftOut(file)) {
        all.add(source);
        for (String type : file.typeNames()) {
          unreached.computeIfAbsent(type, name -> new ArrayList<>(1)).add(source);
        }
      }
    }
    JavaFile main = mainFile(files, entry, unreached.getOrDefault(entry, List.of()));
    boolean isFullName = entry.contains(".") || main.packageName().isEmpty();
    String mainClass = isFullName ? entry : main.packageName() + "." + entry;
    // A library may use any class of the task, which must then come from its source.
    if (Libraries.mayBeOn(classPath, index)) {
      return new Selection(mainClass, all, classPath);
    }
    List<SourceFile> queue = new ArrayList<>(List.of(main.source()));
    Set<SourceFile> reached = new HashSet<>(queue);
    for (int i = 0; i < queue.size(); i++) {
      for (String word : wordsOf(files.file(queue.get(i)))) {
        if (LOADERS.contains(word)) {
          return new Selection(mainClass, all, classPath);
        }
        for (SourceFile file : unreached.getOrDefault(word, List.of())) {
          if (reached.add(file)) {
            queue.add(file);
          }
        }
        unreached.remove(word);
      }
    }
    return new Selection(mainClass, queue, classPath);
  }

  private static JavaFile mainFile(JavaFiles files, String entry, List<SourceFile> inAnyPackage)
      throws InputException {
    List<JavaFile> exact = files.declaring(entry, Optional.empty());
    if (!exact.isEmpty()) {
      return exact.get(0);
    }
    if (inAnyPackage.size() == 1) {
      return files.file(inAnyPackage.get(0));
    }
    throw new InputException(
        Code.NO_MAIN,
        Place.NONE,
        "no single source of the task declares the class " + entry + ", where the program starts");
  }

  private static boolean isLeftOut(JavaFile file) {
    String name = Sources.fileName(file.source().name());
    return name.equals("module-info.java") || file.isVerifier();
  }

  /** Comments and literals count too, which can only add files. */
  private static Set<String> wordsOf(JavaFile file) throws InputException {
    String text;
    try {
      text = file.unescapedText();
    } catch (SourceException e) {
      throw Failures.of(e);
    }
    Set<String> words = new LinkedHashSet<>();
    int start = 0;
    for (int at = 0; at <= text.length(); at++) {
      if (at == text.length() || !Character.isJavaIdentifierPart(text.charAt(at))) {
        if (start < at) {
          words.add(text.substring(start, at));
        }
        start = at + 1;
      }
    }
    return words;
  }
}
