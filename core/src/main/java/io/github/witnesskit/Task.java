package io.github.witnesskit;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What was verified, and by whom. A task only names its files: nothing is read until a witness is
 * made, so one task can serve many witnesses and many threads.
 *
 * <pre>{@code
 * Task.Builder builder = Task.c().input(Path.of("sum.c")).property(Property.UNREACH_CALL);
 * Task sum = builder.dataModel(Task.DataModel.ILP32).producer("MyVerifier", "1.0").build();
 * boolean isC = sum.language() == Task.Language.C;
 * }</pre>
 */
public final class Task {
  /** The language of a task's sources. */
  public enum Language {
    JAVA,
    C;

    /** The name that witnesses and task definitions use. */
    @Override
    public String toString() {
      return this == JAVA ? "Java" : "C";
    }
  }

  /** The widths of C's {@code long} and pointers. */
  public enum DataModel {
    ILP32,
    LP64
  }

  private final Language language;
  private final List<Path> inputs;
  private final Path baseDirectory;
  private final @Nullable Path propertyFile;
  private final @Nullable Property property;
  private final @Nullable Producer producer;
  private final @Nullable DataModel dataModel;

  private Task(Builder builder) {
    language = builder.language;
    inputs = List.copyOf(builder.inputs);
    baseDirectory = builder.baseDirectory;
    propertyFile = builder.propertyFile;
    property = builder.property;
    producer = builder.producer;
    dataModel = builder.dataModel;
  }

  /** Starts a Java task. */
  public static Builder java() {
    return new Builder(Language.JAVA);
  }

  /** Starts a C task. A witness for it needs a property and a data model: neither is guessed. */
  public static Builder c() {
    return new Builder(Language.C);
  }

  public Language language() {
    return language;
  }

  /** The files and directories, as they were given. */
  public List<Path> inputs() {
    return inputs;
  }

  /** A path as given to this task, resolved against its base directory. */
  public Path resolve(Path path) {
    return baseDirectory.resolve(path);
  }

  /** The property file, resolved, if the property was given as one. */
  public Optional<Path> propertyFile() {
    return Optional.ofNullable(propertyFile).map(this::resolve);
  }

  /** The property, if one was given. A property file is read on each call. */
  public Optional<Property> property() throws InputException {
    return Optional.ofNullable(
        propertyFile == null ? property : Property.read(resolve(propertyFile)));
  }

  public Optional<Producer> producer() {
    return Optional.ofNullable(producer);
  }

  /** Always empty for Java. */
  public Optional<DataModel> dataModel() {
    return Optional.ofNullable(dataModel);
  }

  /** The inputs and the property, such as {@code common, Main.java (valid-assert.prp)}. */
  @Override
  public String toString() {
    String files = String.join(", ", inputs.stream().map(Path::toString).toList());
    if (propertyFile != null) {
      return files + " (" + propertyFile.getFileName() + ")";
    }
    if (property != null) {
      return files + " (" + property.specification().strip().replaceAll("\\s+", " ") + ")";
    }
    return files;
  }

  /** Collects the parts of a {@link Task}. */
  public static final class Builder {
    private final Language language;
    private final List<Path> inputs = new ArrayList<>();
    private Path baseDirectory = Path.of("");
    private @Nullable Path propertyFile;
    private @Nullable Property property;
    private @Nullable Producer producer;
    private @Nullable DataModel dataModel;

    private Builder(Language language) {
      this.language = language;
    }

    /**
     * Adds a source file, or a directory that stands for the sources below it. Witnesses spell the
     * path as it is given here.
     */
    public Builder input(Path fileOrDirectory) {
      inputs.add(requireNonNull(fileOrDirectory));
      return this;
    }

    /** Where relative inputs and the property file start; by default the working directory. */
    public Builder baseDirectory(Path directory) {
      baseDirectory = requireNonNull(directory);
      return this;
    }

    public Builder property(Path file) {
      propertyFile = requireNonNull(file);
      return this;
    }

    public Builder property(Property property) {
      this.property = requireNonNull(property);
      propertyFile = null;
      return this;
    }

    /** Names the verifier, and overrides the one that a counterexample names. */
    public Builder producer(String name, String version) {
      return producer(new Producer(name, version));
    }

    /** The same, for a producer with its configuration, command line or description. */
    public Builder producer(Producer producer) {
      this.producer = requireNonNull(producer);
      return this;
    }

    /**
     * Sets the data model of a C task.
     *
     * @throws IllegalStateException for a Java task
     */
    public Builder dataModel(DataModel dataModel) {
      if (language != Language.C) {
        throw new IllegalStateException("only C tasks have a data model");
      }
      this.dataModel = requireNonNull(dataModel);
      return this;
    }

    /**
     * Returns the task.
     *
     * @throws IllegalStateException if it has no input
     */
    public Task build() {
      if (inputs.isEmpty()) {
        throw new IllegalStateException("a task needs at least one input");
      }
      return new Task(this);
    }
  }
}
