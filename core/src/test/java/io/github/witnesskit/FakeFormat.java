package io.github.witnesskit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.io.AtomicFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** A format that writes what it is told to. */
record FakeFormat(String name, AtomicFile.Content content) implements WitnessFormat {
  static FakeFormat writing(String name, String text) {
    return new FakeFormat(name, out -> out.write(text.getBytes(UTF_8)));
  }

  /** One that writes a text, and then finds the disk full. */
  static FakeFormat failingAfter(String name, String text) {
    return new FakeFormat(
        name,
        out -> {
          out.write(text.getBytes(UTF_8));
          throw new IOException("No space left on device");
        });
  }

  @Override
  public String fileName() {
    return name;
  }

  @Override
  public void write(Witness witness, OutputStream out) throws IOException {
    content.writeTo(out);
  }

  @Override
  public boolean recognizes(String start) {
    return false;
  }

  @Override
  public Reading read(InputStream in, String file) {
    throw new UnsupportedOperationException();
  }
}
