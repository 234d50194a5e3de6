package io.github.witnesskit.source;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParseResult;
import com.github.javaparser.ParseStart;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.Problem;
import com.github.javaparser.Providers;
import com.github.javaparser.ast.CompilationUnit;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.io.Printable;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A Java source that is parsed at most once, when its outline is first needed. */
public final class JavaFile {
  /** JavaParser's tree takes at least so much for a token. */
  private static final long HEAP_PER_TOKEN = 250;

  private final SourceFile source;
  private @Nullable JavaSkimmer skimmed;
  private @Nullable JavaOutline outline;
  private @Nullable InputException failure;

  JavaFile(SourceFile source) {
    this.source = source;
  }

  public SourceFile source() {
    return source;
  }

  /**
   * The calls and statements of the file.
   *
   * @throws InputException if it cannot be read, does not parse, or is past a limit
   */
  public synchronized JavaOutline outline() throws InputException {
    if (failure != null) {
      throw failure;
    }
    if (outline == null) {
      try {
        outline = parse();
      } catch (InputException e) {
        failure = e;
        throw e;
      }
    }
    return outline;
  }

  /** The outline, if the file has one. */
  public Optional<JavaOutline> parsed() {
    try {
      return Optional.of(outline());
    } catch (InputException e) {
      return Optional.empty();
    }
  }

  /** The simple names of the types that it seems to declare, at any depth, without parsing it. */
  public Set<String> typeNames() {
    return skimmed().map(JavaSkimmer::typeNames).orElse(Set.of());
  }

  /**
   * Its package, without parsing it. One that is no text is taken to lie in its package's
   * directory.
   */
  public String packageName() {
    String path = source.relativeName();
    return skimmed()
        .map(JavaSkimmer::packageName)
        .orElseGet(() -> path.substring(0, Math.max(path.lastIndexOf('/'), 0)).replace('/', '.'));
  }

  /** Empty if the file cannot be read as text. */
  synchronized Optional<JavaSkimmer> skimmed() {
    try {
      if (skimmed == null) {
        skimmed = new JavaSkimmer(source.text().content());
      }
      return Optional.of(skimmed);
    } catch (InputException e) {
      return Optional.empty();
    }
  }

  private JavaOutline parse() throws InputException {
    SourceText text = source.text();
    Place file = Place.of(source.name());
    if (source.bytes().length > Limits.JAVA_SOURCE_BYTES) {
      throw Limits.exceeded(file, "the source", Limits.JAVA_SOURCE_BYTES, "bytes");
    }
    int tooDeepAt = skimmed().orElseThrow().tooDeepAt();
    if (tooDeepAt >= 0) {
      Position at = text.position(tooDeepAt);
      Place place = new Place(source.name(), at.line(), at.column());
      throw Limits.exceeded(place, "the nesting", Limits.JAVA_DEPTH, "brackets");
    }

    if (skimmed().orElseThrow().tokens() * HEAP_PER_TOKEN > Runtime.getRuntime().maxMemory()) {
      throw tooLarge(file);
    }
    try {
      return parse(text);
    } catch (OutOfMemoryError e) {
      throw tooLarge(file); // The tree is garbage now, and the witness needs little.
    } catch (StackOverflowError e) {
      throw new InputException(Code.LIMIT, file, "the source is nested too deeply for this stack");
    }
  }

  private JavaOutline parse(SourceText text) throws InputException {
    ParserConfiguration configuration =
        new ParserConfiguration().setLanguageLevel(ParserConfiguration.LanguageLevel.BLEEDING_EDGE);
    // The processors attach comments and validate, which is the compiler's job and slow.
    configuration.getProcessors().clear();
    Unescaped unescaped = new Unescaped(text);
    ParseResult<CompilationUnit> result =
        new JavaParser(configuration)
            .parse(ParseStart.COMPILATION_UNIT, Providers.provider(unescaped.content()));
    if (!result.isSuccessful()) {
      throw syntaxError(result.getProblem(0));
    }
    return new JavaOutliner(result.getResult().orElseThrow(), unescaped).outline();
  }

  private static InputException tooLarge(Place file) {
    return new InputException(
        Code.LIMIT, file, "parsing the source takes more memory than this JVM may use");
  }

  private InputException syntaxError(Problem problem) {
    int line =
        problem
            .getLocation()
            .flatMap(tokens -> tokens.getBegin().getRange())
            .map(range -> range.begin.line)
            .orElse(0);
    String found = problem.getMessage().split(", expected|\n", 2)[0];
    return new InputException(
        Code.UNPARSED_SOURCE,
        Place.of(source.name(), line),
        "does not parse as Java (" + Printable.excerpt(found) + ")");
  }
}
