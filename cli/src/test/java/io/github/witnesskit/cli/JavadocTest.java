package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.ParserConfiguration.LanguageLevel;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.ClassOrInterfaceDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks that a user can find out how to use each type of the exported API. */
class JavadocTest {
  private static final Path ROOT = Path.of("..");
  private static final String EXPORT = "exports ([\\w.]+);";
  private static final String EXAMPLE = "(?s)<pre>\\{@code\n(.*?)\\}</pre>";

  /** What an example may use without declaring it. */
  private static final String GIVEN =
      "Task task; Witness witness; CallSite site; AssertionError assertionError;";

  @TempDir Path directory;

  /**
   * An example counts for the type whose Javadoc has it, and for each nested type that it names.
   */
  @Test
  void eachPublicTypeHasAnExampleOrIsNamedInTheManual() throws IOException {
    JavaParser parser =
        new JavaParser(new ParserConfiguration().setLanguageLevel(LanguageLevel.JAVA_17));
    Set<String> inManual = namesInManual();
    List<String> shown = new ArrayList<>();
    List<String> unexplained = new ArrayList<>();
    for (Path file : apiFiles()) {
      Set<String> inExamples = words(examplesOf(file));
      Node unit = parser.parse(file).getResult().orElseThrow();
      for (TypeDeclaration<?> type : unit.findAll(TypeDeclaration.class, JavadocTest::isShown)) {
        String name = type.getNameAsString();
        shown.add(name);
        boolean hasExample = javadocOf(type).contains("<pre>") || inExamples.contains(name);
        if (!hasExample && !inManual.contains(name)) {
          unexplained.add(type.getFullyQualifiedName().orElseThrow());
        }
      }
    }

    assertThat(shown).containsAtLeast("Witnesses", "FunctionReturn", "Replay", "Departure");
    assertThat(unexplained).isEmpty();
  }

  @Test
  void eachExampleCompiles() throws IOException {
    StringBuilder source = new StringBuilder();
    for (String name : List.of("java.io", "java.nio.file", "java.time", "java.util")) {
      source.append("import " + name + ".*;\n");
    }
    for (Path folder : apiFolders()) {
      String path = folder.toString();
      String name =
          path.substring(path.lastIndexOf("java") + "java/".length()).replaceAll("[/\\\\]", ".");
      source.append("import " + name + ".*;\n");
    }
    source.append("class Examples { " + GIVEN + "\n");
    int examples = 0;
    for (Path file : apiFiles()) {
      for (String example : examplesOf(file)) {
        source.append("void example" + ++examples + "() throws Exception {\n" + example + "}\n");
      }
    }
    Path file = Scratch.write(directory, "Examples.java", source + "}");

    Programs.javac("-encoding", "UTF-8", file);
    assertThat(examples).isGreaterThan(10);
  }

  /** Whether the type has a page in the Javadoc. */
  private static boolean isShown(TypeDeclaration<?> type) {
    Node parent = type.getParentNode().orElseThrow();
    boolean isInInterface =
        parent instanceof ClassOrInterfaceDeclaration outer && outer.isInterface();
    boolean isPublic = type.isPublic() || isInInterface;
    if (!isPublic || javadocOf(type).contains("@hidden")) {
      return false;
    }
    return type.isTopLevelType() || (parent instanceof TypeDeclaration<?> outer && isShown(outer));
  }

  private static String javadocOf(TypeDeclaration<?> type) {
    return type.getComment().map(comment -> comment.getContent()).orElse("");
  }

  /** The examples in Java. A sample of output has no semicolon. */
  private static List<String> examplesOf(Path file) throws IOException {
    String text = Files.readString(file).replaceAll("(?m)^ *\\*", "");
    return find(EXAMPLE, text).stream().filter(example -> example.contains(";")).toList();
  }

  /** The words in Java examples and between backticks. The page for developers does not count. */
  private static Set<String> namesInManual() throws IOException {
    List<String> code = new ArrayList<>();
    for (Path page : DocsTest.pages()) {
      if (!page.endsWith("development.md")) {
        code.addAll(DocsTest.blocks(page, "java"));
        code.addAll(find("`([^`]+)`", Files.readString(page).replaceAll("(?s)```.*?```", "")));
      }
    }
    return words(code);
  }

  /** The folders of the packages that are exported to everybody. */
  private static List<Path> apiFolders() throws IOException {
    List<Path> folders = new ArrayList<>();
    for (String module : Scratch.list(ROOT)) {
      Path descriptor = ROOT.resolve(module).resolve("src/main/java/module-info.java");
      if (Files.exists(descriptor)) {
        for (String name : find(EXPORT, Files.readString(descriptor))) {
          folders.add(descriptor.resolveSibling(name.replace('.', '/')));
        }
      }
    }
    return folders;
  }

  private static List<Path> apiFiles() throws IOException {
    List<Path> files = new ArrayList<>();
    for (Path folder : apiFolders()) {
      try (Stream<Path> entries = Files.list(folder)) {
        entries.filter(Files::isRegularFile).sorted().forEach(files::add);
      }
    }
    return files;
  }

  private static Set<String> words(List<String> texts) {
    return new HashSet<>(find("(\\w+)", String.join(" ", texts)));
  }

  /** The first group of each match. */
  private static List<String> find(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
