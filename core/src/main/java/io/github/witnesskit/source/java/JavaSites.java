package io.github.witnesskit.source.java;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.SourceText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the file and line of a site that a verifier reports. */
final class JavaSites {
  static final String SWAT = "de.uzl.its.swat.";

  private final JavaFiles files;
  private final Map<String, JavaFile> filesByClass = new ConcurrentHashMap<>();

  JavaSites(JavaFiles files) {
    this.files = files;
  }

  boolean isInTask(CallSite frame, List<String> skipped) {
    if (!(frame instanceof CallSite.InClass in)) {
      List<JavaFile> named = files.filesOf(frame);
      return !named.isEmpty() && !named.get(0).isVerifier();
    }
    String name = in.className();
    // Even as an input, Verifier, a model of the JDK or SWAT's runtime is not the verified program.
    return !name.startsWith("java.")
        && !name.startsWith(SWAT)
        && !(name + "$").startsWith(VerifierCalls.CLASS + "$")
        && skipped.stream().noneMatch(name::startsWith)
        && !name.contains("$$Lambda")
        && !files.filesOf(frame).isEmpty();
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
