package io.github.witnesskit.source.expression.java;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParseResult;
import com.github.javaparser.ParseStart;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.Providers;
import com.github.javaparser.ast.expr.Expression;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Parses the shape of a Java expression, which has stand-ins for its names and literals. The many
 * expressions of a long witness have few shapes, so the trees of some short ones are kept.
 */
final class Shapes {
  private static final int MOST_KEPT = 64;

  /** Nothing is kept of a longer text. Even a parser holds on to its last tokens. */
  private static final int MOST_CHARS = 256;

  private static final Map<String, ParseResult<Expression>> KEPT = new ConcurrentHashMap<>();

  /** A parser that no thread is using. Making one takes longer than a small expression does. */
  private static final AtomicReference<@Nullable JavaParser> SPARE = new AtomicReference<>();

  private Shapes() {}

  /** The tree may be shared, so it must not be changed. */
  static ParseResult<Expression> parse(String shape) {
    ParseResult<Expression> known = KEPT.get(shape);
    if (known != null) {
      return known;
    }
    JavaParser spare = SPARE.getAndSet(null);
    JavaParser parser = spare != null ? spare : new JavaParser(configuration());
    ParseResult<Expression> result = parser.parse(ParseStart.EXPRESSION, Providers.provider(shape));
    if (result.isSuccessful() && shape.length() <= MOST_CHARS) {
      if (KEPT.size() >= MOST_KEPT) {
        KEPT.clear();
      }
      KEPT.put(shape, result);
      SPARE.set(parser);
    }
    return result;
  }

  private static ParserConfiguration configuration() {
    ParserConfiguration configuration = new ParserConfiguration();
    // The processors attach comments and validate, which is slow and recursive.
    configuration.getProcessors().clear();
    return configuration;
  }
}
