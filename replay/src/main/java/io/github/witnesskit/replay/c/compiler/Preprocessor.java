package io.github.witnesskit.replay.c.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.replay.c.expansion.ExpandedUnit;
import io.github.witnesskit.replay.c.expansion.Expansion;
import io.github.witnesskit.replay.c.expansion.Expansion.Aside;
import io.github.witnesskit.replay.c.expansion.Marks;
import io.github.witnesskit.replay.run.Workspace;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs the compiler's preprocessor on marked copies of a task's files. */
public final class Preprocessor {
  /** GNU C makes macros of these names, which a preprocessed file may use for its own. */
  private static final List<String> PREPROCESSED = List.of("-Ulinux", "-Uunix", "-Ui386");

  private static final Pattern HEADER = Pattern.compile("\\.+ (.+)");

  private final CTaskIndex index;
  private final List<Path> includeDirectories;
  private final Cc cc;

  public Preprocessor(CTaskIndex index, List<Path> includeDirectories, Cc cc) {
    this.index = index;
    this.includeDirectories = includeDirectories;
    this.cc = cc;
  }

  /** The task's files that are compiled, and not only included. */
  public static List<SourceFile> units(CTaskIndex index) {
    return index.sources().files().stream().filter(file -> !file.name().endsWith(".h")).toList();
  }

  /**
   * Expands each unit. The asides of a file, such as a witness's {@code x < MAX}, are expanded with
   * the macros that hold at their places.
   */
  public List<Expansion> expand(Workspace workspace, Function<SourceFile, List<Aside>> asides)
      throws IOException {
    for (SourceFile file : index.sources().files()) {
      byte[] marked = Marks.insert(index, file, asides.apply(file));
      workspace.write(copyOf(file.path()), lineDirective(file), marked);
    }
    List<Expansion> units = new ArrayList<>();
    for (SourceFile file : units(index)) {
      List<String> arguments = new ArrayList<>(List.of("-v", "-E", "-P", "-o", "../unit.i"));
      for (Path directory : includeDirectories) {
        // A header of the task must be found as its copy.
        arguments.add("-I" + workspace.resolve(copyOf(real(directory))));
      }
      arguments.addAll(options(file));
      arguments.add(workspace.resolve(copyOf(file.path())).toString());
      if (!cc.run(workspace, arguments).isEmpty()) {
        throw blame(
            workspace, "replay cannot mark the places of " + file.name() + " within its macros");
      }
      units.add(ExpandedUnit.read(index, file, Files.readAllBytes(workspace.resolve("unit.i"))));
    }
    return units;
  }

  /** The compiler's dialect, which it has told in the workspace that {@link #expand} just used. */
  public static Dialect dialect(Workspace workspace) throws IOException {
    return Dialect.of(Cc.messages(workspace));
  }

  /** The compiler's first error in the task's own files, or else the given reason. */
  public InputException blame(Workspace workspace, String reason) throws IOException {
    for (SourceFile file : units(index)) {
      List<String> arguments = new ArrayList<>(options(file));
      // Only an object file shows what the assembler refuses.
      arguments.addAll(List.of("-c", "-fno-pie", "-o", "../plain.o"));
      arguments.add(file.path().toAbsolutePath().toString());
      List<String> errors = cc.run(workspace, arguments);
      if (!errors.isEmpty()) {
        return cc.failure(errors);
      }
    }
    return new InputException(Code.NOT_COMPILED, Place.NONE, reason);
  }

  /** The files that the compiler opens for the task's includes, as far as it gets. */
  public Set<Path> includedFiles() throws IOException {
    Set<Path> included = new LinkedHashSet<>();
    try (Workspace workspace = new Workspace()) {
      for (SourceFile file : index.sources().files()) {
        List<String> arguments = new ArrayList<>(options(file));
        // -H prints dots, a space and the path of each; -MG goes on past one that is missing.
        arguments.addAll(List.of("-H", "-M", "-MG", "-MF", "../rule"));
        arguments.add(file.path().toAbsolutePath().toString());
        cc.run(workspace, arguments);
        for (String line : Cc.messages(workspace).lines().toList()) {
          Matcher header = HEADER.matcher(line);
          if (header.matches()) {
            String path = header.group(1);
            included.add(workspace.home().resolve(path));
            // Clang puts a backslash before each quote and backslash.
            included.add(workspace.home().resolve(path.replaceAll("\\\\(.)", "$1")));
          }
        }
      }
    }
    return included;
  }

  /** Compiles a text after each unit in turn, and returns the messages of those that fail. */
  public List<String> errorsAfterEachUnit(String text) throws IOException {
    List<String> errors = new ArrayList<>();
    try (Workspace workspace = new Workspace()) {
      Path questions = workspace.write("questions.c", text.getBytes(UTF_8));
      for (SourceFile file : units(index)) {
        List<String> arguments = new ArrayList<>(options(file));
        arguments.addAll(
            List.of("-fsyntax-only", "-include", file.path().toAbsolutePath().toString()));
        arguments.add(questions.toString());
        errors.addAll(cc.run(workspace, arguments));
      }
    }
    return errors;
  }

  /** What the compiler needs to read a file of the task where it is. */
  public List<String> options(SourceFile file) throws IOException {
    List<String> options = new ArrayList<>(List.of("-x", "c", "-iquote"));
    options.add(String.valueOf(file.path().toAbsolutePath().getParent()));
    for (Path directory : includeDirectories) {
      options.add("-I" + real(directory));
    }
    if (file.name().endsWith(".i")) {
      options.addAll(PREPROCESSED);
    }
    return options;
  }

  private static Path real(Path directory) throws IOException {
    return Files.exists(directory)
        ? directory.toRealPath()
        : directory.toAbsolutePath().normalize();
  }

  /** Each copy has the path of its original below one directory, so that includes still work. */
  private static String copyOf(Path original) {
    return "copies" + original.toAbsolutePath();
  }

  /**
   * Keeps {@code __FILE__} as it is: {@code #line 1 "a.c"}. Clang 23 takes no octal escape here.
   */
  private static byte[] lineDirective(SourceFile file) {
    String name =
        file.name()
            .replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("\n", "\\n")
            .replace("\r", "\\r");
    return ("#line 1 \"" + name + "\"\n").getBytes(UTF_8);
  }
}
