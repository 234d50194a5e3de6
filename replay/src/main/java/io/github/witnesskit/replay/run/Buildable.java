package io.github.witnesskit.replay.run;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import java.io.IOException;
import java.util.List;

/** A task's program in one language. Safe for several threads. */
public interface Buildable {
  /**
   * Compiles a copy with probes, which computes what the program computes. An equal request may get
   * the same build again.
   *
   * @throws InputException if the program does not compile, or its language cannot check the
   *     property
   */
  Executable build(Instrumentation request) throws IOException;

  /** The literals of the program's text, characters and strings too, for the search. */
  List<Value> constants() throws InputException;
}
