package io.github.witnesskit.replay.jvm;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Program;
import io.github.witnesskit.source.JavaIndex;
import java.io.IOException;
import java.util.List;

/** A Java task. */
public final class JavaProgram implements Program {
  public JavaProgram(JavaIndex index) {}

  /** Loads the compiler. */
  public static void warmUp() throws IOException {}

  @Override
  public Executable build(Instrumentation request) throws IOException {
    throw new UnsupportedOperationException();
  }

  @Override
  public List<Value> constants() throws InputException {
    throw new UnsupportedOperationException();
  }
}
