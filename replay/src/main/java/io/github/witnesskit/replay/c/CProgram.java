package io.github.witnesskit.replay.c;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Program;
import io.github.witnesskit.source.CIndex;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A C task. */
public final class CProgram implements Program {
  public CProgram(CIndex index, List<Path> includeDirectories) {}

  @Override
  public Executable build(Instrumentation request) throws IOException {
    throw new UnsupportedOperationException();
  }

  @Override
  public List<Value> constants() throws InputException {
    throw new UnsupportedOperationException();
  }

  /** A harness for the original program, which gives each call the next value. */
  public String harness(List<Value> values, DataModel model) throws IOException {
    throw new UnsupportedOperationException();
  }
}
