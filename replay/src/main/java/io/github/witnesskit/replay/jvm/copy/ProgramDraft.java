package io.github.witnesskit.replay.jvm.copy;

import com.sun.source.tree.CompilationUnitTree;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.replay.jvm.compile.Javac;
import io.github.witnesskit.replay.jvm.compile.Stubs;
import io.github.witnesskit.resolve.java.JavaTaskIndex;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.task.TaskSources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A program as the compiler has read it, from which copies are made.
 *
 * @param surveys one for each file; its index is the file's number
 * @param sites the copy names each by its index
 * @param lean whether the copy goes without the patches that make a method grow
 */
public record ProgramDraft(
    String mainClass,
    List<Survey> surveys,
    List<ThrowSite> sites,
    List<Javac.Source> stubs,
    List<Path> classPath,
    Javac.Level level,
    boolean lean) {

  /** Reads a program. It is not known yet to compile. */
  public static ProgramDraft of(
      JavaTaskIndex index, NeededFiles.Selection selection, Javac.Level level) throws IOException {
    List<SourceFile> files = selection.files();
    boolean hasFactory =
        index.declaring(Stubs.PACKAGE + ".ObjectFactory").filter(files::contains).isPresent();
    List<Survey> surveys = new ArrayList<>();
    List<ThrowSite> sites = new ArrayList<>();
    try (Javac javac = new Javac(originals(files), level)) {
      if (!javac.problems().isEmpty()) {
        Javac.Problem problem = javac.problems().get(0);
        boolean isNewer = problem.isOfGrammar() && parses(index, files.get(problem.file()));
        throw refusal(files, problem, isNewer ? newerSyntax() : problem.message());
      }
      for (CompilationUnitTree unit : javac.units()) {
        SourceFile file = files.get(surveys.size());
        surveys.add(new Survey(file, unit, javac.trees().getSourcePositions(), sites));
      }
    }
    List<Javac.Source> stubs = hasFactory ? Stubs.sourcesWithoutFactory() : Stubs.sources();
    return new ProgramDraft(
        selection.mainClass(), surveys, sites, stubs, selection.classPath(), level, false);
  }

  public ProgramDraft leaner() {
    return new ProgramDraft(mainClass, surveys, sites, stubs, classPath, level, true);
  }

  public SourceFile file(int number) {
    return surveys.get(number).file();
  }

  /** Copies of all files, with further patches for some. */
  public List<Copy> copies(Map<Integer, List<Patch>> probes) throws InputException {
    List<Copy> copies = new ArrayList<>();
    for (Survey survey : surveys) {
      List<Patch> patches = new ArrayList<>(survey.assertionPatches());
      if (!lean) {
        patches.addAll(survey.growingPatches());
      }
      patches.addAll(probes.getOrDefault(copies.size(), List.of()));
      copies.add(new Copy(survey.file(), survey.map, patches));
    }
    return copies;
  }

  public Javac parse(List<Copy> copies) throws IOException {
    List<Javac.Source> sources = new ArrayList<>();
    for (int i = 0; i < copies.size(); i++) {
      sources.add(new Javac.Source(file(i).name(), i, copies.get(i).text()));
    }
    sources.addAll(stubs);
    return new Javac(sources, classPath, level);
  }

  public Javac parseOriginals() throws IOException {
    List<Javac.Source> sources = originals(surveys.stream().map(Survey::file).toList());
    sources.addAll(stubs);
    return new Javac(sources, classPath, level);
  }

  /** Throws the first error of the user's own sources, if they have one. */
  public void requireOriginalsToCompile() throws IOException {
    try (Javac javac = parseOriginals()) {
      if (javac.generate().isEmpty()) {
        Javac.Problem problem = javac.problems().get(0);
        throw refusal(surveys.stream().map(Survey::file).toList(), problem, problem.message());
      }
    }
  }

  /** The index knows the grammar of the newest Java, whichever JDK runs it. */
  private static boolean parses(JavaTaskIndex index, SourceFile file) {
    try {
      index.outline(file).calls();
      return true;
    } catch (InputException e) {
      return false;
    }
  }

  private static String newerSyntax() {
    int version = Runtime.version().feature();
    return "Java " + version + " does not have this syntax; run witnesskit on a newer JDK";
  }

  private static InputException refusal(List<SourceFile> files, Javac.Problem problem, String cause)
      throws InputException {
    Place place = Place.of(files.get(0).name());
    if (problem.file() >= 0) {
      SourceFile file = files.get(problem.file());
      place = Place.of(file.name(), TaskSources.textOf(file).position(problem.offset()).line());
    }
    return new InputException(Code.NOT_COMPILED, place, "does not compile: " + cause);
  }

  private static List<Javac.Source> originals(List<SourceFile> files) throws InputException {
    List<Javac.Source> sources = new ArrayList<>();
    for (SourceFile file : files) {
      sources.add(new Javac.Source(file.name(), sources.size(), Copy.textOf(file)));
    }
    return sources;
  }
}
