package io.github.witnesskit.yaml;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Witness;
import io.github.witnesskit.text.Printable;
import io.github.witnesskit.yaml.task.TaskDefinitionReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * An SV-COMP task definition, the {@code .yml} file beside a task's sources. Immutable. It may list
 * several properties, and a {@link Task} has one: choose it by name, by content, or by a witness.
 *
 * <pre>{@code
 * TaskDefinition definition = TaskDefinition.read(Path.of("Task.yml"));
 * for (TaskDefinition.Expectation expectation : definition.expectations()) {
 *   System.out.println(expectation.propertyFile() + ": " + expectation.verdict());
 * }
 * Task reachability = definition.task(Property.UNREACH_CALL).build();
 * }</pre>
 */
public final class TaskDefinition {
  /**
   * One of the task's properties, and what a verifier should find.
   *
   * @param verdict the {@code expected_verdict}: true if the property holds
   * @param subproperty the part that is violated, such as {@code valid-free}
   */
  public record Expectation(
      Path propertyFile, Optional<Boolean> verdict, Optional<String> subproperty) {}

  private final Path file;
  private final Path base;
  private final Language language;
  private final Optional<DataModel> dataModel;
  private final List<Path> inputs;
  private final Optional<Path> witness;
  private final List<Expectation> expectations;
  private final List<Path> properties;

  private TaskDefinition(
      Path file,
      Path base,
      Language language,
      Optional<DataModel> dataModel,
      List<Path> inputs,
      Optional<Path> witness,
      List<Expectation> expectations) {
    this.file = file;
    this.base = base;
    this.language = language;
    this.dataModel = dataModel;
    this.inputs = List.copyOf(inputs);
    this.witness = witness;
    this.expectations = List.copyOf(expectations);
    properties = expectations.stream().map(Expectation::propertyFile).toList();
  }

  /**
   * Reads a definition, but none of the files that it names.
   *
   * @throws InputException if it cannot be read, or is no task definition
   */
  public static TaskDefinition read(Path file) throws InputException {
    TaskDefinitionReader.Definition read = TaskDefinitionReader.read(file);
    List<Expectation> expectations =
        read.properties().stream()
            .map(listed -> new Expectation(listed.file(), listed.verdict(), listed.subproperty()))
            .toList();
    return new TaskDefinition(
        file,
        Path.of(""),
        read.language(),
        read.dataModel(),
        read.inputs(),
        read.witness(),
        expectations);
  }

  /** Where it was read from. */
  public Path file() {
    return file;
  }

  public Language language() {
    return language;
  }

  /** Empty for Java, and for a C task that states none. */
  public Optional<DataModel> dataModel() {
    return dataModel;
  }

  /** Its {@code input_files} without any {@link #witness}, resolved against its directory. */
  public List<Path> inputs() {
    return inputs;
  }

  /** Its property files, resolved likewise. */
  public List<Path> properties() {
    return properties;
  }

  /** What it expects of each of its {@link #properties}, in their order. */
  public List<Expectation> expectations() {
    return expectations;
  }

  /**
   * The {@code expected_verdict} of the property file that {@link #task(Property)} chooses: true if
   * the property holds. Empty if the definition states none.
   *
   * @throws InputException if it has no such property, or a property file cannot be read
   */
  public Optional<Boolean> expectedVerdict(Property property) throws InputException {
    Path chosen = fileOf(property).orElseThrow(() -> lacks(property.specification()));
    return expectations.get(properties.indexOf(chosen)).verdict();
  }

  /** The witness of a validation task, resolved like an input. */
  public Optional<Path> witness() {
    return witness;
  }

  /**
   * The same definition for a verifier that ran in a directory. Its paths, and so the names in a
   * witness, are relative to that directory, or absolute if they lie outside it.
   */
  public TaskDefinition withBaseDirectory(Path directory) {
    return new TaskDefinition(
        file,
        directory,
        language,
        dataModel,
        inputs.stream().map(input -> below(directory, input)).toList(),
        witness.map(path -> below(directory, path)),
        expectations.stream()
            .map(e -> new Expectation(below(directory, e.propertyFile), e.verdict, e.subproperty))
            .toList());
  }

  /**
   * The task with its only property, if it has one.
   *
   * @throws InputException if it has several
   */
  public Task.Builder task() throws InputException {
    if (properties.size() > 1) {
      throw bad("the task has several properties; choose one of " + names());
    }
    if (properties.isEmpty()) {
      return withoutProperty();
    }
    return withoutProperty().property(properties.get(0));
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
    throw lacks(property);
  }

  /**
   * The task with the property file that {@linkplain Property#includes includes} a property,
   * whatever its name. Of several such files, the narrowest is taken.
   *
   * @throws InputException if it has none, or a property file cannot be read
   */
  public Task.Builder task(Property property) throws InputException {
    return withoutProperty()
        .property(fileOf(property).orElseThrow(() -> lacks(property.specification())));
  }

  /**
   * The task that a witness is checked against. If there are several properties, it has the one
   * that the witness names.
   *
   * @throws InputException if there are several and the witness names none of them
   */
  public Task.Builder taskFor(Witness witness) throws InputException {
    if (properties.size() < 2) {
      return task();
    }
    Optional<Property> claimed = witness.metadata().property();
    Optional<Path> chosen = claimed.isPresent() ? fileOf(claimed.get()) : Optional.empty();
    if (chosen.isEmpty()) {
      throw bad(
          "the task has several properties and the witness names none of them; choose one of "
              + names());
    }
    return withoutProperty().property(chosen.get());
  }

  /** The task's sources, language and data model. */
  public Task.Builder withoutProperty() {
    Task.Builder task = language == Language.C ? Task.c() : Task.java();
    inputs.forEach(task::input);
    dataModel.ifPresent(task::dataModel);
    return task.baseDirectory(base);
  }

  /** The path of its file, as it was given. */
  @Override
  public String toString() {
    return file.toString();
  }

  private Optional<Path> fileOf(Property part) throws InputException {
    Optional<Path> found = Optional.empty();
    Property narrowest = null;
    for (Path candidate : properties) {
      Property listed = Property.read(base.resolve(candidate));
      boolean narrower = narrowest == null || !listed.includes(narrowest);
      if (narrower && listed.includes(part)) {
        narrowest = listed;
        found = Optional.of(candidate);
      }
    }
    return found;
  }

  private Path below(Path directory, Path path) {
    Path root = directory.toAbsolutePath().normalize();
    Path whole = base.resolve(path).toAbsolutePath();
    boolean inside = whole.startsWith(root) && !whole.equals(root);
    return inside ? root.relativize(whole) : whole;
  }

  List<String> names() {
    return properties.stream().map(property -> name(property.toString())).toList();
  }

  private static String name(String path) {
    return path.replaceAll(".*[/\\\\]|\\.prp$", "");
  }

  private InputException lacks(String property) {
    return bad("the task has no property " + Printable.excerpt(property) + ", only " + names());
  }

  private InputException bad(String message) {
    return new InputException(Code.BAD_TASK, Place.of(file.toString()), message);
  }
}
