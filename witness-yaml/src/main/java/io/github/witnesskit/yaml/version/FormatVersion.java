package io.github.witnesskit.yaml.version;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.validators.ValidatorLimit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The values of {@code format_version}. {@link Feature} says what each has. */
public enum FormatVersion {
  V2_0,
  V2_1,
  V2_2,
  V2_3,
  V2_4;

  /** The version that text such as {@code 2.3} names. */
  public static Optional<FormatVersion> named(String text) {
    return Stream.of(values()).filter(version -> version.toString().equals(text)).findFirst();
  }

  public boolean has(Feature feature) {
    return !isBefore(feature.since());
  }

  public boolean isBefore(FormatVersion other) {
    return compareTo(other) < 0;
  }

  /** Says which validators cannot use a file of this version. */
  public List<Diagnostic> limits(Language language, Diagnostic.Place place) {
    if (language != Language.C || isBefore(V2_2)) {
      return List.of();
    }
    Diagnostic unread = ValidatorLimit.LATER_VERSION.at(place);
    return this == V2_4 ? List.of(ValidatorLimit.DEMO_VERSION.at(place), unread) : List.of(unread);
  }

  /** The {@code format} of an expression that has no keyword, such as {@code x > 0}. */
  public static String plainFormat(Language language) {
    return language == Language.JAVA ? "java_expression" : "c_expression";
  }

  /** The {@code format} of an expression that may have keywords, such as {@code \result > 0}. */
  public String extendedFormat(Language language) {
    if (language == Language.JAVA) {
      return has(Feature.EXT_JAVA_FORMAT) ? "ext_java_expression" : "java_expression";
    }
    return has(Feature.EXT_C_FORMAT) ? "ext_c_expression" : "acsl_expression";
  }

  /** The narrowest {@code format} that allows an extension. */
  public String format(Language language, Extension extension) {
    return extension == Extension.NONE ? plainFormat(language) : extendedFormat(language);
  }

  @Override
  public String toString() {
    return name().substring(1).replace('_', '.');
  }
}
