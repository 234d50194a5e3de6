package io.github.witnesskit;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/** See {@link WitnessFormat#optional}. */
record OptionalFormat(WitnessFormat format) implements WitnessFormat {
  @Override
  public String name() {
    return format.name();
  }

  @Override
  public String fileName() {
    return format.fileName();
  }

  @Override
  public void write(Witness witness, OutputStream out) throws IOException {
    format.write(witness, out);
  }

  @Override
  public List<Diagnostic> write(Witness witness, OutputStream out, String name) throws IOException {
    return format.write(witness, out, name);
  }

  @Override
  public boolean recognizes(String start) {
    return format.recognizes(start);
  }

  @Override
  public Reading read(InputStream in, String name) throws InputException {
    return format.read(in, name);
  }

  @Override
  public boolean isOptional() {
    return true;
  }
}
