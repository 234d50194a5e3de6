package io.github.witnesskit.yaml;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Witness;
import io.github.witnesskit.WitnessFormat;
import io.github.witnesskit.yaml.read.WitnessReader;
import io.github.witnesskit.yaml.version.FormatVersion;
import io.github.witnesskit.yaml.write.WitnessWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The YAML format of violation and correctness witnesses. Reading takes versions 2.0 to 2.4. */
public final class YamlFormat implements WitnessFormat {
  /** The versions of the format. */
  public enum Version {
    /** C. */
    V2_0,
    /** Adds cycles, contracts, ghosts and transition invariants. */
    V2_1,
    /** Adds threads and several targets. */
    V2_2,
    /** Adds leaks, and Java as WitnessCreator 1.0 writes it. */
    V2_3,
    /** Adds predicates, and Java as the validator JLiSA-Wit demands it. */
    V2_4;

    /** The version that text such as {@code 2.3} names. */
    public static Optional<Version> named(String text) {
      return FormatVersion.named(text).map(version -> valueOf(version.name()));
    }

    private FormatVersion inTable() {
      return FormatVersion.valueOf(name());
    }

    @Override
    public String toString() {
      return inTable().toString();
    }
  }

  private final @Nullable FormatVersion version;

  /** Writes 2.4 for Java. For C it writes the lowest version from 2.1 on that suits the witness. */
  public YamlFormat() {
    version = null;
  }

  /** Writes this version, and refuses a witness that it cannot express. */
  public YamlFormat(Version version) {
    this.version = version.inTable();
  }

  @Override
  public String name() {
    return "yaml";
  }

  @Override
  public String fileName() {
    return "witness.yml";
  }

  @Override
  public void write(Witness witness, OutputStream out) throws IOException {

    WitnessWriter.write(witness, version, out);
  }

  @Override
  public List<Diagnostic> write(Witness witness, OutputStream out, String name) throws IOException {
    return WitnessWriter.write(witness, version, out)
        .limits(witness.metadata().language(), Diagnostic.Place.of(name));
  }

  @Override
  public boolean recognizes(String start) {
    return !start.startsWith("<") && !start.contains("<graphml");
  }

  @Override
  public Reading read(InputStream in, String name) throws InputException {
    return WitnessReader.read(in, name);
  }

  @Override
  public Reading inspect(InputStream in, String name) throws InputException {
    return WitnessReader.inspect(in, name);
  }
}
