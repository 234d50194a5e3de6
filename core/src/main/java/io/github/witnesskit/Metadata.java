package io.github.witnesskit;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a witness says of itself and its task. Immutable. Only a witness that was read can lack a
 * part that its language needs.
 *
 * <pre>{@code
 * for (Metadata.InputFile input : witness.metadata().files()) {
 *   System.out.println(input.name() + " " + input.hash().orElse("has no hash"));
 * }
 * Metadata.Builder changed = witness.metadata().toBuilder().producer(new Producer("MyVerifier", "2"));
 * Witness renamed = witness.with(changed.build());
 * }</pre>
 */
public final class Metadata {
  /**
   * A source of the task.
   *
   * @param name the path as the verifier got it, with forward slashes
   * @param hash the SHA-256 of its bytes, in hexadecimal; an old witness may have a SHA-1 or none
   */
  public record InputFile(String name, Optional<String> hash) {
    public InputFile {
      requireNonNull(name);
      requireNonNull(hash);
    }
  }

  private final Language language;
  private final Optional<UUID> uuid;
  private final Optional<OffsetDateTime> creationTime;
  private final Producer producer;
  private final Optional<DataModel> dataModel;
  private final Optional<Property> property;
  private final List<InputFile> files;

  private Metadata(Builder builder) {
    language = builder.language;
    uuid = Optional.ofNullable(builder.uuid);
    creationTime = Optional.ofNullable(builder.creationTime);
    producer = builder.producer;
    dataModel = Optional.ofNullable(language == Language.C ? builder.dataModel : null);
    property = Optional.ofNullable(builder.property);
    files = builder.files;
  }

  public static Builder builder(Language language) {
    return new Builder(language);
  }

  /** A builder that starts with all of this. */
  public Builder toBuilder() {
    Builder builder = new Builder(language).producer(producer).files(files);
    uuid.ifPresent(builder::uuid);
    creationTime.ifPresent(builder::creationTime);
    dataModel.ifPresent(builder::dataModel);
    property.ifPresent(builder::property);
    return builder;
  }

  public Language language() {
    return language;
  }

  public Optional<UUID> uuid() {
    return uuid;
  }

  public Optional<OffsetDateTime> creationTime() {
    return creationTime;
  }

  public Producer producer() {
    return producer;
  }

  /** Always empty for Java. */
  public Optional<DataModel> dataModel() {
    return dataModel;
  }

  public Optional<Property> property() {
    return property;
  }

  public List<InputFile> files() {
    return files;
  }

  private List<Object> parts() {
    return List.of(language, uuid, creationTime, producer, dataModel, property, files);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Metadata that && parts().equals(that.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  @Override
  public String toString() {
    return "Metadata" + parts();
  }

  /** Collects the parts of a {@link Metadata}. All are optional. */
  public static final class Builder {
    private final Language language;
    private @Nullable UUID uuid;
    private @Nullable OffsetDateTime creationTime;
    private Producer producer = Producer.UNKNOWN;
    private @Nullable DataModel dataModel;
    private @Nullable Property property;
    private List<InputFile> files = List.of();

    private Builder(Language language) {
      this.language = requireNonNull(language);
    }

    public Builder uuid(UUID uuid) {
      this.uuid = requireNonNull(uuid);
      return this;
    }

    public Builder creationTime(OffsetDateTime time) {
      creationTime = requireNonNull(time);
      return this;
    }

    public Builder producer(Producer producer) {
      this.producer = requireNonNull(producer);
      return this;
    }

    /** Java has no data model, and ignores this. */
    public Builder dataModel(DataModel dataModel) {
      this.dataModel = requireNonNull(dataModel);
      return this;
    }

    public Builder property(Property property) {
      this.property = requireNonNull(property);
      return this;
    }

    public Builder files(List<InputFile> files) {
      this.files = List.copyOf(files);
      return this;
    }

    public Metadata build() {
      return new Metadata(this);
    }
  }
}
