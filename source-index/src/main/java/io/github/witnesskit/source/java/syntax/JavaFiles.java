package io.github.witnesskit.source.java.syntax;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.Sources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Finds the files of a Java task by the classes that they declare. Safe for several threads. */
public final class JavaFiles {
  private record TypeName(String packageName, String simpleName) {}

  /** How many files keep the syntax tree of their first parse. Most tasks touch fewer. */
  private static final int KEPT_TREES = 32;

  private final AtomicInteger parsedFiles = new AtomicInteger();
  private final Sources sources;
  private final IdentityHashMap<SourceFile, JavaFile> files = new IdentityHashMap<>();
  private final Map<String, Map<String, List<JavaFile>>> byFileNameAndPackage = new HashMap<>();
  private @Nullable Map<TypeName, List<JavaFile>> byTypeName;

  public JavaFiles(Sources sources) {
    this.sources = sources;
    sources.files().forEach(source -> files.put(source, new JavaFile(source)));
  }

  public Sources sources() {
    return sources;
  }

  /** The tree of a file that is about to be outlined. Only the first few files keep theirs. */
  public SyntaxTree treeToOutline(JavaFile file) throws SourceException {
    boolean isAmongFirst = parsedFiles.incrementAndGet() <= KEPT_TREES;
    return isAmongFirst ? file.tree() : file.treeForNow();
  }

  /** The Java view of one of the task's files. */
  public JavaFile file(SourceFile source) {
    return requireNonNull(files.get(source));
  }

  /** The files whose text has a word. None is parsed. */
  public List<JavaFile> containing(String word) {
    List<JavaFile> found = new ArrayList<>();
    for (SourceFile source : sources.files()) {
      if (file(source).contains(word)) {
        found.add(file(source));
      }
    }
    return found;
  }

  /** The method references of all files, each like {@code Map::get}. None is parsed. */
  public List<String> references() {
    List<String> found = new ArrayList<>();
    for (JavaFile file : containing("::")) {
      found.addAll(file.skimmed().orElseThrow().references());
    }
    return found;
  }

  /**
   * The files that declare a class: one, unless the class is not the task's or the task has it
   * twice.
   *
   * @param className a binary name with dots
   * @param sourceFile the file's name as the class file records it, if known
   */
  public synchronized List<JavaFile> declaring(String className, Optional<String> sourceFile) {
    int dot = className.lastIndexOf('.');
    String packageName = className.substring(0, Math.max(dot, 0));
    List<String> outerNames = outerNames(className.substring(dot + 1));
    List<String> fileNames = new ArrayList<>();
    sourceFile.ifPresent(name -> fileNames.add(Sources.fileName(name)));
    outerNames.forEach(name -> fileNames.add(name + ".java"));
    for (String fileName : fileNames) {
      List<JavaFile> found =
          named(fileName, packageName).stream()
              .filter(file -> mayDeclare(file, outerNames))
              .toList();
      if (!found.isEmpty()) {
        return found;
      }
    }

    // A second top-level class, whose file could have any name.
    return outerNames.stream()
        .flatMap(
            name -> byTypeName().getOrDefault(new TypeName(packageName, name), List.of()).stream())
        .filter(file -> mayDeclareAtTop(file, outerNames))
        .distinct()
        .toList();
  }

  /** Whether a file is named after one of these types, seems to declare one, or cannot be read. */
  private static boolean mayDeclare(JavaFile file, List<String> typeNames) {
    if (typeNames.contains(stem(file)) || file.skimmed().isEmpty()) {
      return true;
    }
    return !Collections.disjoint(file.typeNames(), typeNames);
  }

  private static boolean mayDeclareAtTop(JavaFile file, List<String> names) {
    try {
      return file.tree().unit().getTypes().stream()
          .anyMatch(type -> names.contains(type.getNameAsString()));
    } catch (SourceException unparsed) {
      return true;
    }
  }

  private static String stem(JavaFile file) {
    return Sources.fileName(file.source().name()).replace(".java", "");
  }

  /** What the top-level class of {@code A$B$1} may be called, as a name can hold a dollar sign. */
  private static List<String> outerNames(String simpleName) {
    List<String> names = new ArrayList<>();
    for (int end = simpleName.indexOf('$', 1);
        end > 0 && names.size() < 8;
        end = simpleName.indexOf('$', end + 1)) {
      names.add(simpleName.substring(0, end));
    }
    names.add(simpleName);
    return names;
  }

  private List<JavaFile> named(String fileName, String packageName) {
    return byFileNameAndPackage
        .computeIfAbsent(
            fileName,
            name ->
                sources.withFileName(name).stream()
                    .map(this::file)
                    .collect(groupingBy(JavaFile::packageName)))
        .getOrDefault(packageName, List.of());
  }

  private Map<TypeName, List<JavaFile>> byTypeName() {
    if (byTypeName == null) {
      byTypeName = new HashMap<>();
      for (SourceFile source : sources.files()) {
        JavaFile file = file(source);
        for (String type : file.typeNames()) {
          byTypeName
              .computeIfAbsent(new TypeName(file.packageName(), type), key -> new ArrayList<>())
              .add(file);
        }
      }
    }
    return byTypeName;
  }
}
