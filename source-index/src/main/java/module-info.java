import org.jspecify.annotations.NullMarked;

/**
 * The source index: programs go in, and facts come out. It knows nothing of witnesses, and is no
 * API, so only witnesskit's other modules can use it.
 */
@NullMarked
module io.github.witnesskit.source {
  requires static transitive org.jspecify;
  requires com.github.javaparser.core;

  exports io.github.witnesskit.text to
      io.github.witnesskit,
      io.github.witnesskit.bytecode,
      io.github.witnesskit.cli,
      io.github.witnesskit.graphml,
      io.github.witnesskit.replay,
      io.github.witnesskit.smackd,
      io.github.witnesskit.viewer,
      io.github.witnesskit.yaml;
  exports io.github.witnesskit.source to
      io.github.witnesskit,
      io.github.witnesskit.bytecode,
      io.github.witnesskit.cli,
      io.github.witnesskit.replay,
      io.github.witnesskit.smackd,
      io.github.witnesskit.viewer,
      io.github.witnesskit.yaml;
  exports io.github.witnesskit.source.literal to
      io.github.witnesskit,
      io.github.witnesskit.replay;
  exports io.github.witnesskit.source.expression to
      io.github.witnesskit,
      io.github.witnesskit.replay,
      io.github.witnesskit.yaml;
  exports io.github.witnesskit.source.expression.c to
      io.github.witnesskit;
  exports io.github.witnesskit.source.expression.java to
      io.github.witnesskit;
  exports io.github.witnesskit.source.c to
      io.github.witnesskit,
      io.github.witnesskit.replay,
      io.github.witnesskit.smackd;
  exports io.github.witnesskit.source.c.lex to
      io.github.witnesskit,
      io.github.witnesskit.replay,
      io.github.witnesskit.smackd;
  exports io.github.witnesskit.source.c.read to
      io.github.witnesskit,
      io.github.witnesskit.replay,
      io.github.witnesskit.smackd;
  exports io.github.witnesskit.source.java to
      io.github.witnesskit,
      io.github.witnesskit.replay;
  exports io.github.witnesskit.source.java.syntax to
      io.github.witnesskit,
      io.github.witnesskit.replay;
  exports io.github.witnesskit.source.java.outline to
      io.github.witnesskit;
  exports io.github.witnesskit.source.java.throwing to
      io.github.witnesskit;
}
