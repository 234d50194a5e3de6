package io.github.witnesskit.replay.run;

import io.github.witnesskit.InputException;
import java.io.IOException;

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
}
