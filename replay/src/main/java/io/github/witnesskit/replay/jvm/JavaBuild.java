package io.github.witnesskit.replay.jvm;

import io.github.witnesskit.replay.child.Script.Site;
import io.github.witnesskit.replay.run.Numbering;
import io.github.witnesskit.source.JavaIndex;
import io.github.witnesskit.source.SourceFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An instrumented copy of a Java program, compiled.
 *
 * @param sites the instrumented places, by their number
 */
record JavaBuild(String mainClass, List<Javac.Output> classes, List<Site> sites) {
  /**
   * Compiles a copy.
   *
   * @param breaks the offsets at which the copy of a file starts further lines
   */
  static JavaBuild of(
      JavaIndex index,
      JavaIndex.Selection selection,
      Numbering numbering,
      Map<SourceFile, Collection<Integer>> breaks)
      throws IOException {
    JavaInstrumenter instrumenter = new JavaInstrumenter(index);
    List<Javac.Source> copies = new ArrayList<>();
    for (SourceFile source : selection.files()) {
      int number = numbering.of(source);
      String copy = instrumenter.copy(source, number, breaks.getOrDefault(source, List.of()));
      copies.add(new Javac.Source(source.name(), number, copy));
    }
    boolean hasFactory =
        index
            .declaring(JavaStubs.PACKAGE + ".ObjectFactory")
            .filter(selection.files()::contains)
            .isPresent();
    copies.addAll(JavaStubs.sources(!hasFactory));
    return new JavaBuild(selection.mainClass(), Javac.compile(copies), instrumenter.sites());
  }

  /** The number of the file of each of the task's classes. */
  Map<String, Integer> files() {
    Map<String, Integer> files = new HashMap<>();
    for (Javac.Output output : classes) {
      if (output.file >= 0) {
        files.put(output.className, output.file);
      }
    }
    return files;
  }
}
