package io.github.witnesskit.yaml.task;

import static io.github.witnesskit.text.Printable.excerpt;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.io.AtomicFile;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.io.Utf8;
import io.github.witnesskit.text.FileErrors;
import io.github.witnesskit.yaml.document.Node;
import io.github.witnesskit.yaml.document.Walker;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Reads the YAML of a task definition:
 *
 * <pre>
 * input_files: "main.c"
 * properties:
 * - property_file: "../properties/valid-memsafety.prp"
 *   expected_verdict: false
 *   subproperty: "valid-free"
 * options: {language: "C", data_model: "LP64"}
 * </pre>
 */
public final class TaskDefinitionReader {
  /** What a definition says, with its paths resolved against its directory. */
  public record Definition(
      Language language,
      Optional<DataModel> dataModel,
      List<Path> inputs,
      Optional<Path> witness,
      List<ListedProperty> properties) {}

  /** An item of {@code properties}. */
  public record ListedProperty(
      Path file, Optional<Boolean> verdict, Optional<String> subproperty) {}

  /** When a file that is named without a pattern has to exist. */
  private enum Needed {
    NOW,
    WHEN_USED
  }

  private final Path file;

  private TaskDefinitionReader(Path file) {
    this.file = file;
  }

  public static Definition read(Path file) throws InputException {
    byte[] text = Utf8.read(file, Limits.PROPERTY_BYTES).getBytes(UTF_8);
    Walker walker = new Walker(new ByteArrayInputStream(text), file.toString());
    return new TaskDefinitionReader(file)
        .read(walker.begin() ? walker.node() : new Node.Missing(1));
  }

  private Definition read(Node root) throws InputException {
    Node options = root.get("options");
    List<Path> inputs = files(root.get("input_files"), Needed.WHEN_USED);
    Optional<Path> witness = witness(options, inputs);
    witness.ifPresent(path -> inputs.removeIf(path::equals));
    if (inputs.isEmpty()) {
      throw bad(
          root.get("input_files"),
          "a task definition needs input_files, the path of a source or a list of paths");
    }
    files(root.get("required_files"), Needed.NOW);
    List<ListedProperty> properties = new ArrayList<>();
    for (Node property : root.get("properties").items()) {
      properties.add(
          new ListedProperty(
              path(property.get("property_file"), "property_file"),
              verdict(property.get("expected_verdict")),
              property.get("subproperty").text()));
    }
    Language language = option(options, "language", Language.class).orElse(languageOf(inputs));
    Optional<DataModel> dataModel = Optional.empty();
    if (language == Language.C) {
      dataModel = option(options, "data_model", DataModel.class);
    }
    return new Definition(language, dataModel, inputs, witness, properties);
  }

  /** Format 1.0 has no options, so the names of the inputs tell. */
  private static Language languageOf(List<Path> inputs) {
    boolean hasC = inputs.stream().anyMatch(input -> input.toString().matches(".*\\.[ci]"));
    return hasC ? Language.C : Language.JAVA;
  }

  /** One pattern or a list of them. An input that is spelled out is looked for when it is used. */
  private List<Path> files(Node named, Needed needed) throws InputException {
    List<Path> files = new ArrayList<>();
    for (Node node : named.text().isPresent() ? List.of(named) : named.items()) {
      String pattern = node.text().orElseThrow(() -> bad(node, "a file must be a path"));
      if (needed == Needed.WHEN_USED && !Glob.isPattern(pattern)) {
        files.add(path(node, "a file"));
        continue;
      }
      List<Path> matches;
      try {
        matches = Glob.expand(file.resolveSibling(""), pattern);
      } catch (FileSystemException e) {
        throw Failures.unreadable(String.valueOf(e.getFile()), e);
      } catch (IOException | InvalidPathException e) {
        throw bad(node, excerpt(pattern) + " cannot be expanded: " + FileErrors.reason(e));
      }
      if (matches.isEmpty()) {
        throw bad(node, "no file matches " + excerpt(pattern));
      }
      matches.forEach(match -> files.add(plain(match)));
    }
    return files;
  }

  /** The option holds the witness's path, or just the name of the one input that it is. */
  private Optional<Path> witness(Node options, List<Path> inputs) throws InputException {
    String key = options.get("witness_input_file").isPresent() ? "witness_input_file" : "witness";
    Node node = options.get(key);
    if (!node.isPresent()) {
      return Optional.empty();
    }
    Path spelled = path(node, key);
    List<Path> named =
        inputs.stream().filter(input -> input.endsWith(node.text().orElseThrow())).toList();
    if (!inputs.contains(spelled) && named.size() == 1) {
      return Optional.of(named.get(0));
    }
    return Optional.of(spelled);
  }

  private Optional<Boolean> verdict(Node node) throws InputException {
    String text = node.text().orElse("").toLowerCase(Locale.ROOT);
    if (node.isPresent() && !Set.of("true", "false").contains(text)) {
      throw bad(node, "expected_verdict must be true or false");
    }
    return node.text().map(Boolean::valueOf);
  }

  private Path path(Node node, String what) throws InputException {
    try {
      return plain(
          file.resolveSibling(node.text().orElseThrow(() -> bad(node, what + " must be a path"))));
    } catch (InvalidPathException e) {
      throw bad(node, what + " is no path: " + e.getReason());
    }
  }

  /** Behind a link, ".." leads elsewhere than its spelling says. */
  private static Path plain(Path path) {
    Path plain = path.normalize();
    boolean sameFile = !plain.toString().isEmpty() && AtomicFile.isOneOf(plain, List.of(path));
    return sameFile ? plain : path;
  }

  private <E extends Enum<E>> Optional<E> option(Node options, String key, Class<E> type)
      throws InputException {
    Node node = options.get(key);
    if (node.isPresent() && node.constant(type).isEmpty()) {
      throw bad(node, key + " must be one of " + Arrays.toString(type.getEnumConstants()));
    }
    return node.constant(type);
  }

  private InputException bad(Node node, String message) {
    return new InputException(Code.BAD_TASK, Place.of(file.toString(), node.line()), message);
  }
}
