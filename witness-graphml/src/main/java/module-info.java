import org.jspecify.annotations.NullMarked;

/** GraphML violation witnesses. */
@NullMarked
module io.github.witnesskit.graphml {
  requires transitive io.github.witnesskit;
  requires io.github.witnesskit.source;
  requires com.ctc.wstx;
  requires java.xml;

  exports io.github.witnesskit.graphml;

  provides io.github.witnesskit.WitnessFormat with
      io.github.witnesskit.graphml.GraphmlFormat;
}
