import org.jspecify.annotations.NullMarked;

/** SMACK's JSON traces, the counterexamples in them, and the inline Boogie of C programs. */
@NullMarked
module io.github.witnesskit.smackd {
  requires transitive io.github.witnesskit;
  requires io.github.witnesskit.source;
  requires transitive io.github.witnesskit.boogie;
  requires jakarta.json;

  exports io.github.witnesskit.smackd;
}
