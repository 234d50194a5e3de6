package io.github.witnesskit.source.java.syntax;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParseResult;
import com.github.javaparser.ParseStart;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.Problem;
import com.github.javaparser.Providers;
import com.github.javaparser.ast.CompilationUnit;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLimits;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.text.Printable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Runs JavaParser within the limits. */
public final class Parsing {
  /**
   * What a token takes in JavaParser's tree and the outline. To try in too small a heap takes long.
   */
  private static final long HEAP_PER_TOKEN = 350;

  /** JavaParser keeps each blank as a token too. */
  private static final long HEAP_PER_BLANK = 160;

  /** So many brackets fit a usual stack. JavaParser takes up to 10 KB for each. */
  private static final int SHALLOW = 40;

  private static final long STACK_BYTES = 8 << 20;

  private Parsing() {}

  /** Parses a made-up source, so that JavaParser has set itself up, which takes long. */
  public static void load() {
    String source =
        "import a.B; class A { void f(B[] b) { int i = B.g(); if (i > 0) assert !b; } }";
    parse(new Unescaped(new SourceText(source)), ParserConfiguration.LanguageLevel.BLEEDING_EDGE);
  }

  static SyntaxTree parse(SourceFile source, Skimmer skimmed) throws SourceException {
    BracketLevels levels = skimmed.levels();
    if (levels.tooDeepAt() >= 0) {
      throw SourceLimits.exceeded(
          source.name(),
          positionOf(levels.tooDeepAt(), source),
          "the nesting",
          SourceLimits.JAVA_DEPTH,
          "brackets");
    }
    if (levels.tooSlowAt() >= 0) {
      throw SourceLimits.exceeded(
          source.name(),
          positionOf(levels.tooSlowAt(), source),
          "the nesting of lambdas and anonymous classes",
          SourceLimits.JAVA_LOOKAHEAD_TOKENS,
          "tokens of lookahead");
    }
    long heap = skimmed.tokens() * HEAP_PER_TOKEN + skimmed.blanks() * HEAP_PER_BLANK;
    if (heap > Runtime.getRuntime().maxMemory()) {
      throw SourceLimits.exceedsHeap(source);
    }
    if (levels.depth() > SHALLOW) {
      return onLargeStack(source, skimmed);
    }
    return guarded(source, skimmed);
  }

  private static Position positionOf(int offset, SourceFile source) throws SourceException {
    return new Unescaped(source.text()).position(offset);
  }

  private static SyntaxTree onLargeStack(SourceFile source, Skimmer skimmed)
      throws SourceException {
    CompletableFuture<SyntaxTree> result = new CompletableFuture<>();
    Runnable work =
        () -> {
          try {
            result.complete(guarded(source, skimmed));
          } catch (SourceException | RuntimeException | Error e) {
            result.completeExceptionally(e);
          }
        };
    new Thread(null, work, "witnesskit-java", STACK_BYTES).start();
    try {
      return result.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof SourceException cause) {
        throw cause;
      }
      throw e;
    }
  }

  private static SyntaxTree guarded(SourceFile source, Skimmer skimmed) throws SourceException {

    try {
      Unescaped text = new Unescaped(source.text());
      return new SyntaxTree(source, skimmed.packageName(), unitOf(source, text), text);
    } catch (OutOfMemoryError e) {
      // The tree is garbage at this point, and a witness needs little.
      throw SourceLimits.exceedsHeap(source);
    } catch (StackOverflowError e) {
      throw new SourceException(
          SourceException.Kind.LIMIT,
          source.name(),
          "the source is nested too deeply for this stack (allow more with JAVA_OPTS=-Xss64m)");
    }
  }

  private static CompilationUnit unitOf(SourceFile source, Unescaped text) throws SourceException {
    ParseResult<CompilationUnit> result =
        parse(text, ParserConfiguration.LanguageLevel.BLEEDING_EDGE);
    if (!result.isSuccessful()) {
      Problem problem = result.getProblem(0);
      // SV-COMP's tasks are Java 8, where yield is a name like any other.
      result = parse(text, ParserConfiguration.LanguageLevel.JAVA_8);
      if (!result.isSuccessful()) {
        throw syntaxError(source, problem);
      }
    }
    return result.getResult().orElseThrow();
  }

  private static ParseResult<CompilationUnit> parse(
      Unescaped text, ParserConfiguration.LanguageLevel level) {
    ParserConfiguration configuration = new ParserConfiguration().setLanguageLevel(level);
    // The processors attach comments and validate, which is the compiler's job and slow.
    configuration.getProcessors().clear();
    return new JavaParser(configuration)
        .parse(ParseStart.COMPILATION_UNIT, Providers.provider(text.content()));
  }

  private static SourceException syntaxError(SourceFile source, Problem problem) {
    int line =
        problem
            .getLocation()
            .flatMap(tokens -> tokens.getBegin().getRange())
            .map(range -> range.begin.line)
            .orElse(0);
    String found = problem.getMessage().split(", expected|\n", 2)[0];
    return new SourceException(
        SourceException.Kind.UNPARSED_SOURCE,
        source.name(),
        line,
        0,
        "does not parse as Java (" + Printable.excerpt(found) + ")");
  }
}
