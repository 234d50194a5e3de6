package io.github.witnesskit.replay.testcomp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.io.FileTree;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.io.Utf8;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * Reads the test cases of one suite, at any depth of a directory or zip. Their content tells them
 * from other files. One that is broken or unreadable is skipped with a warning, as a fuzzer that is
 * stopped may leave its last one cut off. Nothing is unpacked to the disk.
 */
public final class SuiteReader {
  private static final int MAX_ENTRIES = 100_000;
  private static final long MAX_BYTES = 64 << 20;
  private static final Pattern NUMBER = Pattern.compile("\\d{1,20}");

  private final TestCaseReader reader = new TestCaseReader();
  private final List<TestCase> cases = new ArrayList<>();
  private final Path suite;
  private final Diagnostics skipped;
  private long bytes;

  public SuiteReader(Path suite, Diagnostics skipped) {
    this.suite = suite;
    this.skipped = skipped;
  }

  /** The cases in the order of their names, where {@code test-2} precedes {@code test-10}. */
  public List<TestCase> read() throws IOException {
    if (Files.isDirectory(suite)) {
      readDirectory();
    } else {
      readZip();
    }
    if (cases.isEmpty()) {
      throw noTestCase();
    }
    return cases.stream()
        .map(each -> Map.entry(withPaddedNumbers(each.name()), each))
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }

  private void readDirectory() throws IOException {
    FileTree tree = FileTree.below(suite, MAX_ENTRIES);
    requireFew(tree.size());
    tree.unreadable().values().forEach(this::skip);
    for (Path file : tree.files()) {
      if (Files.isRegularFile(file)) {
        readFile(file);
      }
    }
  }

  private void readFile(Path file) throws InputException {
    try (InputStream in = Files.newInputStream(file)) {
      add(in, file.toString());
    } catch (InputException suiteIsTooLarge) {
      throw suiteIsTooLarge;
    } catch (IOException e) {
      skip(Failures.unreadable(file.toString(), e).diagnostic());
    }
  }

  private void readZip() throws IOException {
    // Any bytes are a name in this charset. An entry that says that its name is UTF-8 keeps that.
    try (ZipFile zip = new ZipFile(suite.toFile(), ISO_8859_1)) {
      requireFew(zip.size());
      for (ZipEntry entry : zip.stream().toList()) {
        try (InputStream in = zip.getInputStream(entry)) {
          add(in, suite + "/" + entry.getName());
        }
      }
    } catch (ZipException | EOFException | IllegalArgumentException e) {
      throw new InputException(Code.BAD_VALUES, place(), "the zip is damaged: " + e.getMessage());
    }
  }

  private void add(InputStream source, String name) throws IOException {
    InputStream in = Utf8.buffered(source);
    if (FileStart.of(in) != FileStart.XML && !isNamedLikeXml(name)) {
      return;
    }
    // The size that a zip states may be false, so the bytes are counted.
    byte[] content = in.readNBytes((int) (MAX_BYTES - bytes + 1));
    bytes += content.length;
    if (bytes > MAX_BYTES) {
      throw Limits.exceeded(place(), "the suite's XML", MAX_BYTES, "bytes");
    }
    try {
      InputStream text = Utf8.withoutBom(new ByteArrayInputStream(content), name);
      reader.readIfTestCase(text, name).ifPresent(cases::add);
    } catch (InputException e) {
      skip(e.diagnostic());
    }
  }

  private void skip(Diagnostic fault) {
    skipped.warning(fault.kind(), fault.place(), fault.message() + "; skipped");
  }

  /** macOS keeps the attributes of {@code a.xml} in {@code ._a.xml}. */
  private static boolean isNamedLikeXml(String name) {
    return name.endsWith(".xml") && !name.contains("/._");
  }

  private void requireFew(int entries) throws InputException {
    if (entries > MAX_ENTRIES) {
      throw Limits.exceeded(place(), "the suite", MAX_ENTRIES, "entries");
    }
  }

  private InputException noTestCase() {
    List<Diagnostic> faults = skipped.list();
    if (faults.isEmpty()) {
      return new InputException(Code.BAD_VALUES, place(), "the suite has no test case");
    }
    Diagnostic first = faults.get(0);
    return new InputException(
        first.kind(), first.place(), first.message() + ", so the suite has no test case");
  }

  private Place place() {
    return Place.of(suite.toString());
  }

  private static String withPaddedNumbers(String name) {
    return NUMBER
        .matcher(name)
        .replaceAll(number -> "0".repeat(20 - number.group().length()) + number.group());
  }
}
