package io.github.witnesskit.source.java;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Range;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.Sources;
import io.github.witnesskit.testing.Scratch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The index of a Main.java, and of whatever else a test has written into its directory. */
public record IndexedJava(JavaFacts facts, SourceFile main) {
  public static final String IMPORT = "import org.sosy_lab.sv_benchmarks.Verifier; ";

  public static IndexedJava of(Path directory, String source) throws SourceException {
    Scratch.write(directory, "Main.java", source);
    Sources sources = sourcesIn(directory);
    return new IndexedJava(new JavaFacts(sources), sources.named("Main.java").orElseThrow());
  }

  /** A main method with these statements from line 2 on. */
  public static IndexedJava ofBody(Path directory, String statements) throws SourceException {
    return of(
        directory, IMPORT + "class Main { void main(String[] args) {\n" + statements + "\n} }");
  }

  public Outline outline() throws SourceException {
    return facts.outline(main);
  }

  public List<Construct.Call> calls() throws SourceException {
    return outline().calls().all();
  }

  public String text(Range range) throws SourceException {
    return main.text().content().substring(range.start().offset(), range.end().offset());
  }

  public List<String> texts(List<? extends Construct> constructs) throws SourceException {
    List<String> texts = new ArrayList<>();
    for (Construct construct : constructs) {
      texts.add(text(construct.range()));
    }
    return texts;
  }

  /** The text from each construct's anchor to its end. */
  public List<String> fromAnchors(List<? extends Construct> constructs) throws SourceException {
    List<String> texts = new ArrayList<>();
    for (Construct construct : constructs) {
      texts.add(text(new Range(construct.anchor(), construct.range().end())));
    }
    return texts;
  }

  private static Sources sourcesIn(Path directory) throws SourceException {
    return new Sources(directory, List.of(directory), List.of(".java"));
  }
}
