import org.jspecify.annotations.NullMarked;

/** SMACK's format language for inline Boogie. Start at {@code InlineCode}. */
@NullMarked
module io.github.witnesskit.boogie {
  requires static org.jspecify;

  exports io.github.witnesskit.boogie;
}
