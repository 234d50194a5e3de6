import org.jspecify.annotations.NullMarked;

/** Runs a program on a witness or on plain values. */
@NullMarked
module io.github.witnesskit.replay {
  requires transitive io.github.witnesskit;
  requires io.github.witnesskit.source;
  requires com.ctc.wstx;
  requires jakarta.json;
  requires static java.compiler;
  requires java.xml;
  requires org.objectweb.asm;
  requires static jdk.compiler;

  exports io.github.witnesskit.replay;
  exports io.github.witnesskit.replay.facts;
  exports io.github.witnesskit.replay.testcomp to
      io.github.witnesskit.cli;
}
