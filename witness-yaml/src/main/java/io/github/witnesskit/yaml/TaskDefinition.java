package io.github.witnesskit.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.io.AtomicFile;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.io.Printable;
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

/**
 * An SV-COMP task definition, the {@code .yml} file beside a task's sources.
 *
 * @param file where it was read from
 * @param inputs its {@code input_files}, resolved against its directory
 * @param properties its property files, resolved likewise
 */
public record TaskDefinition(
    Path file,
    Language language,
    Optional<DataModel> dataModel,
    List<Path> inputs,
    List<Path> properties) {
  private static final Code BAD = Code.BAD_TASK;

  public TaskDefinition {
    inputs = List.copyOf(inputs);
    properties = List.copyOf(properties);
  }

  public static TaskDefinition read(Path file) throws InputException {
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
          BAD, named.line(), "a task definition needs input_files, a path or a list of paths");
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
        language,
        language == Language.C
            ? option(file, options, "data_model", DataModel.class)
            : Optional.empty(),
        inputs,
        properties);
  }

  /**
   * The task with its only property, if it has one.
   *
   * @throws InputException if it has several
   */
  public Task.Builder task() throws InputException {
    if (properties.size() > 1) {
      throw new InputException(
          BAD,
          Place.of(file.toString()),
          "the task has several properties; choose one of " + names());
    }
    return properties.isEmpty() ? withoutProperty() : withoutProperty().property(properties.get(0));
  }

  /**
   * The task with one of its properties, chosen by a path or name such as {@code unreach-call}.
   *
   * @throws InputException if it has none of that name
   */
  public Task.Builder task(String property) throws InputException {
    for (Path candidate : properties) {
      if (name(candidate.toString()).equals(name(property))) {
        return withoutProperty().property(candidate);
      }
    }
    throw new InputException(
        BAD,
        Place.of(file.toString()),
        "the task has no property " + Printable.excerpt(property) + ", only " + names());
  }

  /** The task's sources, language and data model. */
  public Task.Builder withoutProperty() {
    Task.Builder task = language == Language.C ? Task.c() : Task.java();
    inputs.forEach(task::input);
    dataModel.ifPresent(task::dataModel);
    return task;
  }

  private List<String> names() {
    return properties.stream().map(property -> name(property.toString())).toList();
  }

  private static String name(String path) {
    return path.replaceAll(".*[/\\\\]|\\.prp$", "");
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
    return new InputException(BAD, Place.of(file.toString(), node.line()), message);
  }
}
