import org.jspecify.annotations.NullMarked;

/** Finds call sites from bytecode offsets and live stack frames. */
@NullMarked
module io.github.witnesskit.bytecode {
  requires transitive io.github.witnesskit;
  requires io.github.witnesskit.source;
  requires java.management;
  requires org.objectweb.asm;

  exports io.github.witnesskit.bytecode;
}
