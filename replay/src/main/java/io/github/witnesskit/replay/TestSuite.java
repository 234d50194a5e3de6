package io.github.witnesskit.replay;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.io.Utf8;
import io.github.witnesskit.replay.testcomp.FileStart;
import io.github.witnesskit.replay.testcomp.SuiteReader;
import io.github.witnesskit.replay.testcomp.TestCase;
import io.github.witnesskit.replay.testcomp.TestCaseReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Test cases in the XML format of Test-Comp, for {@link Replay#run(TestSuite)}. Immutable. Reading
 * fetches no DTD and expands no entity.
 */
public final class TestSuite {
  final List<TestCase> cases;

  /** A warning for each file that could not be read. */
  final List<Diagnostic> skipped;

  private TestSuite(List<TestCase> cases, List<Diagnostic> skipped) {
    this.cases = cases;
    this.skipped = skipped;
  }

  /**
   * Reads a directory, a zip of one, or a single test case. A suite may have 100,000 entries and 64
   * MiB of XML. Its cases are in the order of their names, and a broken one is skipped.
   *
   * @throws InputException if no test case can be read
   */
  public static TestSuite read(Path path) throws InputException {
    try {
      if (!Files.isDirectory(path) && !isZip(path)) {
        try (InputStream in = Utf8.open(path)) {
          return read(in, path.toString());
        }
      }
      Diagnostics skipped = new Diagnostics();
      List<TestCase> cases = new SuiteReader(path, skipped).read();
      return new TestSuite(cases, skipped.list());
    } catch (IOException e) {
      throw Failures.unreadable(path.toString(), e);
    }
  }

  /** Reads a single test case, and leaves the stream open. The name is for messages. */
  public static TestSuite read(InputStream in, String name) throws InputException {
    try {
      InputStream text = Utf8.withoutBom(Limits.bound(in, TestCase.MAX_BYTES, name), name);
      return new TestSuite(List.of(new TestCaseReader().read(text, name)), List.of());
    } catch (IOException e) {
      throw Failures.unreadable(name, e);
    }
  }

  /** The values of each case, in the types of their literals. */
  public List<List<Value>> values() {
    return cases.stream().map(TestCase::values).toList();
  }

  /** A pipe can be read only once, and so is taken for no zip. */
  private static boolean isZip(Path path) throws IOException {
    if (!Files.isRegularFile(path)) {
      return false;
    }
    try (InputStream in = Utf8.buffered(Utf8.open(path))) {
      return FileStart.of(in) == FileStart.ZIP;
    }
  }
}
