package io.github.witnesskit.replay.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.source.tree.CompilationUnitTree;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.source.JavaIndex;
import io.github.witnesskit.source.SourceFile;
import java.io.IOException;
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
record JavaDraft(
    String mainClass,
    List<Survey> surveys,
    List<ThrowSite> sites,
    List<Javac.Source> stubs,
    boolean asJava8,
    boolean lean) {
  /** What the index has for bytes that are not UTF-8. */
  static final char UNDECODABLE = '\ufffd';

  /** Reads a program. It is not known yet to compile. */
  static JavaDraft of(JavaIndex index, JavaIndex.Selection selection, boolean asJava8)
      throws IOException {
    List<SourceFile> files = selection.files();
    boolean hasFactory =
        index.declaring(JavaStubs.PACKAGE + ".ObjectFactory").filter(files::contains).isPresent();
    List<Survey> surveys = new ArrayList<>();
    List<ThrowSite> sites = new ArrayList<>();
    try (Javac javac = new Javac(originals(files), asJava8)) {
      for (Javac.Problem problem : javac.problems()) {
        SourceFile file = files.get(Math.max(problem.file(), 0));
        throw refusal(file, file.text().position(problem.offset()).line(), problem);
      }
      for (CompilationUnitTree unit : javac.units()) {
        SourceFile file = files.get(surveys.size());
        surveys.add(new Survey(file, unit, javac.trees().getSourcePositions(), sites));
      }
    }
    return new JavaDraft(
        selection.mainClass(), surveys, sites, JavaStubs.sources(!hasFactory), asJava8, false);
  }

  JavaDraft leaner() {
    return new JavaDraft(mainClass, surveys, sites, stubs, asJava8, true);
  }

  SourceFile file(int number) {
    return surveys.get(number).file;
  }

  /** Copies of all files, with further patches for some. */
  List<Copy> copies(Map<Integer, List<Patch>> probes) throws InputException {
    List<Copy> copies = new ArrayList<>();
    for (Survey survey : surveys) {
      List<Patch> patches = survey.patches(lean);
      patches.addAll(probes.getOrDefault(copies.size(), List.of()));
      copies.add(new Copy(survey.file, survey.map, patches));
    }
    return copies;
  }

  Javac parse(List<Copy> copies) throws IOException {
    List<Javac.Source> sources = new ArrayList<>();
    for (int i = 0; i < copies.size(); i++) {
      sources.add(new Javac.Source(file(i).name(), i, copies.get(i).text()));
    }
    sources.addAll(stubs);
    return new Javac(sources, asJava8);
  }

  Javac parseOriginals() throws IOException {
    List<Javac.Source> sources = originals(surveys.stream().map(survey -> survey.file).toList());
    sources.addAll(stubs);
    return new Javac(sources, asJava8);
  }

  /** A source that is not UTF-8 is taken for Latin-1, if each character then keeps its offset. */
  static String textOf(SourceFile file) throws InputException {
    String text = file.text().content();
    return text.indexOf(UNDECODABLE) >= 0 && text.length() == file.bytes().length
        ? new String(file.bytes(), ISO_8859_1)
        : text;
  }

  static InputException refusal(SourceFile file, int line, Javac.Problem problem) {
    return new InputException(
        Code.NOT_COMPILED, Place.of(file.name(), line), "does not compile: " + problem.message());
  }

  private static List<Javac.Source> originals(List<SourceFile> files) throws InputException {
    List<Javac.Source> sources = new ArrayList<>();
    for (SourceFile file : files) {
      sources.add(new Javac.Source(file.name(), sources.size(), textOf(file)));
    }
    return sources;
  }
}
