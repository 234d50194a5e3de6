import org.jspecify.annotations.NullMarked;

/** The {@code witnesskit} command. */
@NullMarked
module io.github.witnesskit.cli {
  requires info.picocli;
  requires io.github.witnesskit;
  requires io.github.witnesskit.source;
  requires io.github.witnesskit.boogie;
  requires io.github.witnesskit.bytecode;
  requires io.github.witnesskit.graphml;
  requires io.github.witnesskit.replay;
  requires io.github.witnesskit.smackd;
  requires io.github.witnesskit.viewer;
  requires io.github.witnesskit.yaml;
  requires static java.compiler;
}
