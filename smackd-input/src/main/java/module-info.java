import org.jspecify.annotations.NullMarked;

/** SMACK's JSON traces, and the counterexamples in them. */
@NullMarked
module io.github.witnesskit.smackd {
  requires transitive io.github.witnesskit;
  requires jakarta.json;

  exports io.github.witnesskit.smackd;
}
