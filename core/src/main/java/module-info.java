import org.jspecify.annotations.NullMarked;

/** The witness model, and the API that turns a counterexample into a witness. */
@NullMarked
module io.github.witnesskit {
  requires static transitive org.jspecify;
  requires io.github.witnesskit.source;
  requires jakarta.json;
  requires org.eclipse.parsson;

  exports io.github.witnesskit;
  exports io.github.witnesskit.io to
      io.github.witnesskit.bytecode,
      io.github.witnesskit.cli,
      io.github.witnesskit.graphml,
      io.github.witnesskit.replay,
      io.github.witnesskit.smackd,
      io.github.witnesskit.viewer,
      io.github.witnesskit.yaml;
  exports io.github.witnesskit.format to
      io.github.witnesskit.graphml,
      io.github.witnesskit.replay,
      io.github.witnesskit.viewer,
      io.github.witnesskit.yaml;
  exports io.github.witnesskit.lint to
      io.github.witnesskit.graphml,
      io.github.witnesskit.yaml;
  exports io.github.witnesskit.task to
      io.github.witnesskit.cli,
      io.github.witnesskit.replay,
      io.github.witnesskit.smackd,
      io.github.witnesskit.viewer;
  exports io.github.witnesskit.resolve to
      io.github.witnesskit.cli,
      io.github.witnesskit.replay,
      io.github.witnesskit.smackd,
      io.github.witnesskit.viewer;
  exports io.github.witnesskit.write to
      io.github.witnesskit.replay;
  exports io.github.witnesskit.validators to
      io.github.witnesskit.yaml;
  exports io.github.witnesskit.edge to
      io.github.witnesskit.replay;
  exports io.github.witnesskit.resolve.c to
      io.github.witnesskit.cli,
      io.github.witnesskit.replay,
      io.github.witnesskit.smackd;
  exports io.github.witnesskit.resolve.java to
      io.github.witnesskit.replay;
  exports io.github.witnesskit.expression to
      io.github.witnesskit.replay,
      io.github.witnesskit.yaml;

  uses io.github.witnesskit.WitnessFormat;
}
