package io.github.witnesskit.graphml;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Witness;
import io.github.witnesskit.WitnessFormat;
import io.github.witnesskit.graphml.read.GraphReader;
import io.github.witnesskit.graphml.write.GraphWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * The GraphML witness format. It writes one path: the entry, an edge for each waypoint, and the
 * violation. Java's values are spelled as the validator wit4java reads them.
 *
 * <p>Reading follows the path from the entry to the violation, and an edge that leaves it becomes a
 * waypoint to avoid. Each location is a whole line. If the last edge only names a line, it is the
 * target.
 */
public final class GraphmlFormat implements WitnessFormat {
  public GraphmlFormat() {}

  @Override
  public String name() {
    return "graphml";
  }

  @Override
  public String fileName() {
    return "witness.graphml";
  }

  @Override
  public void write(Witness witness, OutputStream out) throws IOException {
    GraphWriter.write(witness, out);
  }

  @Override
  public boolean recognizes(String start) {
    return start.startsWith("<") || start.contains("<graphml");
  }

  @Override
  public Reading read(InputStream in, String name) throws InputException {

    return GraphReader.parse(in, name).read();
  }

  /** Also takes several paths, a cycle head and a correctness witness. */
  @Override
  public Reading inspect(InputStream in, String name) throws InputException {

    return GraphReader.parse(in, name).inspect();
  }
}
