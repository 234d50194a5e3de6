package io.github.witnesskit.yaml;

import static io.github.witnesskit.io.Printable.excerpt;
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
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads the YAML of a {@link TaskDefinition}. */
final class TaskDefinitionReader {
  private final Path file;

  private TaskDefinitionReader(Path file) {
    this.file = file;
  }

  static TaskDefinition read(Path file) throws InputException {
    byte[] text = Utf8.read(file, Limits.PROPERTY_BYTES).getBytes(UTF_8);
    YamlEvents events = new YamlEvents(new ByteArrayInputStream(text), file.toString());
    return new TaskDefinitionReader(file)
        .read(events.begin() ? events.node() : new YamlNode.Missing(1));
  }

  private TaskDefinition read(YamlNode root) throws InputException {
    YamlNode options = root.get("options");
    List<Path> inputs = files(root.get("input_files"), false);
    Optional<Path> witness = witness(options, inputs);
    witness.ifPresent(path -> inputs.removeIf(path::equals));
    if (inputs.isEmpty()) {
      throw bad(
          root.get("input_files"),
          "a task definition needs input_files, the path of a source or a list of paths");
    }
    files(root.get("required_files"), true);
    List<TaskDefinition.Expectation> properties = new ArrayList<>();
    for (YamlNode property : root.get("properties").items()) {
      properties.add(
          new TaskDefinition.Expectation(
              path(property.get("property_file"), "property_file"),
              verdict(property.get("expected_verdict")),
              property.get("subproperty").text()));
    }
    // Format 1.0 has no options.
    Language language =
        option(options, "language", Language.class)
            .orElse(
                inputs.stream().anyMatch(p -> p.toString().matches(".*\\.[ci]"))
                    ? Language.C
                    : Language.JAVA);
    return new TaskDefinition(
        file,
        Path.of(""),
        language,
        language == Language.C ? option(options, "data_model", DataModel.class) : Optional.empty(),
        inputs,
        witness,
        properties);
  }

  /** One pattern or a list of them. An input that is spelled out is looked for when it is used. */
  private List<Path> files(YamlNode named, boolean mustExist) throws InputException {
    List<Path> files = new ArrayList<>();
    for (YamlNode node : named.text().isPresent() ? List.of(named) : named.items()) {
      String pattern = node.text().orElseThrow(() -> bad(node, "a file must be a path"));
      if (!mustExist && !Glob.isPattern(pattern)) {
        files.add(path(node, "a file"));
        continue;
      }
      List<Path> matches;
      try {
        matches = Glob.expand(file.resolveSibling(""), pattern);
      } catch (IOException | InvalidPathException e) {
        throw bad(node, excerpt(pattern) + " cannot be expanded: " + Failures.reason(e));
      }
      if (matches.isEmpty()) {
        throw bad(node, "no file matches " + excerpt(pattern));
      }
      matches.forEach(match -> files.add(plain(match)));
    }
    return files;
  }

  /** The option holds the witness's path, or just the name of the one input that it is. */
  private Optional<Path> witness(YamlNode options, List<Path> inputs) throws InputException {
    String key = options.get("witness_input_file").isPresent() ? "witness_input_file" : "witness";
    YamlNode node = options.get(key);
    if (!node.isPresent()) {
      return Optional.empty();
    }
    Path spelled = path(node, key);
    List<Path> named =
        inputs.stream().filter(input -> input.endsWith(node.text().orElseThrow())).toList();
    return Optional.of(inputs.contains(spelled) || named.size() != 1 ? spelled : named.get(0));
  }

  private Optional<Boolean> verdict(YamlNode node) throws InputException {
    String text = node.text().orElse("").toLowerCase(Locale.ROOT);
    if (node.isPresent() && !text.equals("true") && !text.equals("false")) {
      throw bad(node, "expected_verdict must be true or false");
    }
    return node.text().map(Boolean::valueOf);
  }

  private Path path(YamlNode node, String what) throws InputException {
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
    return !plain.toString().isEmpty() && AtomicFile.isOneOf(plain, List.of(path)) ? plain : path;
  }

  private <E extends Enum<E>> Optional<E> option(YamlNode options, String key, Class<E> type)
      throws InputException {
    YamlNode node = options.get(key);
    if (node.isPresent() && node.constant(type).isEmpty()) {
      throw bad(node, key + " must be one of " + Arrays.toString(type.getEnumConstants()));
    }
    return node.constant(type);
  }

  private InputException bad(YamlNode node, String message) {
    return new InputException(Code.BAD_TASK, Place.of(file.toString(), node.line()), message);
  }
}
