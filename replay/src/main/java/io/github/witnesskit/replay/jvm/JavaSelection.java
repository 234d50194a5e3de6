package io.github.witnesskit.replay.jvm;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.source.JavaFile;
import io.github.witnesskit.source.JavaSources;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.Sources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The files that a program needs. Tasks share large directories of which each uses little, so a
 * file counts only if a needed file mentions one of its types, or loads classes by name.
 *
 * @param mainClass its binary name
 */
record JavaSelection(String mainClass, List<JavaFile> files) {
  private static final Set<String> LOADERS =
      Set.of("forName", "loadClass", "findClass", "findSystemClass", "ServiceLoader");

  static JavaSelection of(JavaSources sources, String entry) throws InputException {
    List<JavaFile> all = new ArrayList<>();
    Map<String, List<JavaFile>> unreached = new HashMap<>();
    for (SourceFile source : sources.sources().files()) {
      JavaFile file = sources.file(source);
      if (!isLeftOut(file)) {
        all.add(file);
        for (String type : file.typeNames()) {
          unreached.computeIfAbsent(type, name -> new ArrayList<>(1)).add(file);
        }
      }
    }
    JavaFile main = mainFile(sources, entry, unreached.getOrDefault(entry, List.of()));
    String mainClass =
        entry.contains(".") || main.packageName().isEmpty()
            ? entry
            : main.packageName() + "." + entry;
    Set<JavaFile> reached = new LinkedHashSet<>(List.of(main));
    List<JavaFile> queue = new ArrayList<>(reached);
    for (int i = 0; i < queue.size(); i++) {
      String text = queue.get(i).source().text().content();
      if (text.contains("\\u") && hasEscapedLetter(text)) {
        return new JavaSelection(mainClass, all);
      }
      for (String word : words(text)) {
        if (LOADERS.contains(word)) {
          return new JavaSelection(mainClass, all);
        }
        for (JavaFile file : unreached.getOrDefault(word, List.of())) {
          if (reached.add(file)) {
            queue.add(file);
          }
        }
        unreached.remove(word);
      }
    }
    return new JavaSelection(mainClass, queue);
  }

  private static JavaFile mainFile(JavaSources sources, String entry, List<JavaFile> inAnyPackage)
      throws InputException {
    List<JavaFile> exact = sources.declaring(entry, Optional.empty());
    if (!exact.isEmpty()) {
      return exact.get(0);
    }
    if (inAnyPackage.size() == 1) {
      return inAnyPackage.get(0);
    }
    throw new InputException(
        Code.NO_MAIN, Place.NONE, "no single source of the task declares the class " + entry);
  }

  /** Ours replaces the task's Verifier, and the program runs on the class path. */
  private static boolean isLeftOut(JavaFile file) {
    String name = Sources.fileName(file.source().name());
    return name.equals("module-info.java")
        || (name.equals("Verifier.java") && file.packageName().equals(JavaStubs.PACKAGE));
  }

  /** A name that is spelled with a Unicode escape would not be seen as a word. */
  private static boolean hasEscapedLetter(String text) {
    return text.lines().anyMatch(line -> line.contains("\\u") && line.matches("[^\"']*\\\\u.*"));
  }

  /** Comments and literals count too, which can only add files. */
  private static Set<String> words(String text) {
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
