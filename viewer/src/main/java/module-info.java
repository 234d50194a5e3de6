import org.jspecify.annotations.NullMarked;

/** A witness, counterexample or SMACK trace beside its source, as a listing, a page or SARIF. */
@NullMarked
module io.github.witnesskit.viewer {
  requires transitive io.github.witnesskit;
  requires io.github.witnesskit.source;
  requires transitive io.github.witnesskit.smackd;

  exports io.github.witnesskit.viewer;
  exports io.github.witnesskit.viewer.replayed;
}
