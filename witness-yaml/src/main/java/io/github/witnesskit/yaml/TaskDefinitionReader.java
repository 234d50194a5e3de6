package io.github.witnesskit.yaml;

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
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.PatternSyntaxException;

/** Reads the YAML of a {@link TaskDefinition}. */
final class TaskDefinitionReader {
  private TaskDefinitionReader() {}

  static TaskDefinition read(Path file) throws InputException {
    byte[] text = Utf8.read(file, Limits.PROPERTY_BYTES).getBytes(UTF_8);
    YamlEvents events = new YamlEvents(new ByteArrayInputStream(text), file.toString());
    YamlNode root = events.begin() ? events.node() : new YamlNode.Missing(1);
    YamlNode named = root.get("input_files");
    List<Path> inputs = new ArrayList<>();
    for (YamlNode input : named.text().isPresent() ? List.of(named) : named.items()) {
      inputs.addAll(expand(path(file, input, "an input file"), file, input));
    }
    if (inputs.isEmpty()) {
      throw events.error(
          Code.BAD_TASK,
          named.line(),
          "a task definition needs input_files, a path or a list of paths");
    }
    List<Path> properties = new ArrayList<>();
    for (YamlNode property : root.get("properties").items()) {
      properties.add(path(file, property.get("property_file"), "property_file"));
    }
    YamlNode options = root.get("options");
    // Format 1.0 has no options.
    Language language =
        option(file, options, "language", Language.class)
            .orElse(
                inputs.stream().anyMatch(p -> p.toString().matches(".*\\.[ci]"))
                    ? Language.C
                    : Language.JAVA);
    return new TaskDefinition(
        file,
        Path.of(""),
        language,
        language == Language.C
            ? option(file, options, "data_model", DataModel.class)
            : Optional.empty(),
        inputs,
        properties);
  }

  private static Path path(Path file, YamlNode node, String what) throws InputException {
    try {
      Path path =
          file.resolveSibling(
              node.text().orElseThrow(() -> bad(file, node, what + " must be a path")));
      // Behind a link, ".." leads elsewhere than its spelling says.
      Path plain = path.normalize();
      return !plain.toString().isEmpty() && AtomicFile.isOneOf(plain, List.of(path)) ? plain : path;
    } catch (InvalidPathException e) {
      throw bad(file, node, what + " is no path: " + e.getReason());
    }
  }

  /** As in BenchExec, a file's name may be a pattern such as {@code *.c}. */
  private static List<Path> expand(Path input, Path file, YamlNode node) throws InputException {
    String pattern = String.valueOf(input.getFileName());
    if (!pattern.contains("*")) {
      return List.of(input);
    }
    List<Path> matches = new ArrayList<>();
    try (DirectoryStream<Path> found =
        Files.newDirectoryStream(input.resolveSibling(""), pattern)) {
      found.forEach(matches::add);
    } catch (IOException | PatternSyntaxException e) {
      throw bad(file, node, pattern + " cannot be expanded: " + Failures.reason(e));
    }
    if (matches.isEmpty()) {
      throw bad(file, node, "no file matches " + pattern);
    }
    return matches.stream().sorted().toList();
  }

  private static <E extends Enum<E>> Optional<E> option(
      Path file, YamlNode options, String key, Class<E> type) throws InputException {
    YamlNode node = options.get(key);
    if (node.isPresent() && node.constant(type).isEmpty()) {
      throw bad(file, node, key + " must be one of " + Arrays.toString(type.getEnumConstants()));
    }
    return node.constant(type);
  }

  private static InputException bad(Path file, YamlNode node, String message) {
    return new InputException(Code.BAD_TASK, Place.of(file.toString(), node.line()), message);
  }
}
