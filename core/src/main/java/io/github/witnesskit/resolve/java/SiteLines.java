package io.github.witnesskit.resolve.java;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.java.JavaFacts;
import io.github.witnesskit.source.java.syntax.JavaFile;
import io.github.witnesskit.source.java.syntax.JavaFiles;
import io.github.witnesskit.source.java.syntax.Verifier;
import io.github.witnesskit.text.Printable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the file and line of a site that a verifier reports. */
public final class SiteLines {
  static final String SWAT = "de.uzl.its.swat.";

  /**
   * Even as an input, Verifier, a model of the JDK or SWAT's runtime is not the verified program.
   */
  private static final List<String> FOREIGN = List.of("java.", SWAT, Verifier.CLASS + "$");

  private final JavaFacts program;
  private final JavaFiles files;
  private final Map<String, JavaFile> filesByClass = new ConcurrentHashMap<>();

  public SiteLines(JavaFacts program) {
    this.program = program;
    files = program.files();
  }

  /**
   * The line of a site.
   *
   * @throws InputException if the task has no such line
   */
  public SourceLine lineOf(CallSite site, Diagnostics diagnostics) throws InputException {
    return lineOf(fileOf(site, diagnostics), site);
  }

  /** The files that a site can mean. */
  List<JavaFile> filesOf(CallSite site) {
    if (site instanceof CallSite.InClass in) {
      return files.declaring(in.className(), in.sourceFile());
    }
    return files.sources().named(site.place().file()).map(files::file).stream().toList();
  }

  /** Whether a file has constructs. If not, this warns. */
  boolean parses(JavaFile file, Diagnostics diagnostics) throws InputException {
    try {
      program.contents(file);
      return true;
    } catch (SourceException e) {
      diagnostics.unparsed(Failures.of(e));
      return false;
    }
  }

  /**
   * A {@code catch} around one of these frames that takes an AssertionError, and does not throw.
   */
  public Optional<Place> catchOfAssertion(List<CallSite> frames) {
    for (CallSite frame : frames) {
      if (!isInTask(frame, List.of())) {
        continue;
      }
      JavaFile file = filesOf(frame).get(0);
      try {
        OptionalInt line = program.throwing().catchOfAssertion(file, frame.line());
        if (line.isPresent()) {
          return Optional.of(Place.of(file.source().name(), line.getAsInt()));
        }
      } catch (SourceException unparsed) {
        // Nothing is known of this frame, but the next may tell.
      }
    }
    return Optional.empty();
  }

  /** Whether a frame is in the verified program, and its class starts with no skipped prefix. */
  boolean isInTask(CallSite frame, List<String> skipped) {
    if (!(frame instanceof CallSite.InClass in)) {
      List<JavaFile> named = filesOf(frame);
      return !named.isEmpty() && !named.get(0).isVerifier();
    }
    String name = in.className();
    if (name.equals(Verifier.CLASS) || FOREIGN.stream().anyMatch(name::startsWith)) {
      return false;
    }
    if (skipped.stream().anyMatch(name::startsWith)) {
      return false;
    }
    boolean isGenerated = name.contains("$$Lambda");
    return !isGenerated && !filesOf(frame).isEmpty();
  }

  JavaFile fileOf(CallSite site, Diagnostics diagnostics) throws InputException {
    if (!(site instanceof CallSite.InClass in)) {
      Place place = site.place();
      Optional<SourceFile> named = files.sources().named(place.file());
      if (named.isEmpty()) {
        throw new InputException(Code.UNLOCATED, place, "this names no single file of the task");
      }
      return files.file(named.get());
    }
    JavaFile known = filesByClass.get(in.className());
    if (known != null) {
      return known;
    }
    List<JavaFile> declaring = files.declaring(in.className(), in.sourceFile());
    if (declaring.isEmpty()) {
      throw new InputException(
          Code.UNLOCATED,
          site.place(),
          "no source of the task declares the class " + Printable.excerpt(in.className()));
    }
    JavaFile first = declaring.get(0);
    if (declaring.size() == 1) {
      filesByClass.put(in.className(), first);
    } else {
      diagnostics.warning(
          Code.DUPLICATE_CLASS,
          Place.of(first.source().name()),
          declaring.get(1).source().name()
              + " declares "
              + in.className()
              + " too; as on a class path, the first counts");
    }
    return first;
  }

  /** The site's line. In a file that is no text, or too large to read, any line may exist. */
  static SourceLine lineOf(JavaFile file, CallSite site) throws InputException {
    SourceFile source = file.source();
    int line = site.line();
    if (line < 1) {
      throw new InputException(Code.UNLOCATED, Place.of(source.name()), "the line is unknown");
    }
    SourceText text = file.text().orElse(null);
    if (text == null) {
      return new SourceLine(source, line, Optional.empty());
    }
    if (!text.hasLine(line)) {
      throw new InputException(
          Code.UNLOCATED,
          Place.of(source.name(), line),
          "the file has only " + text.lineCount() + " lines");
    }
    int column = site instanceof CallSite.InFile in ? in.column().orElse(0) : 0;
    return new SourceLine(source, line, text.position(line, column));
  }
}
