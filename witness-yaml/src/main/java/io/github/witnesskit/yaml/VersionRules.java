package io.github.witnesskit.yaml;

import static io.github.witnesskit.io.Printable.excerpt;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.yaml.YamlFormat.Version;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds what was read against the version that its file declares, if that is known. */
final class VersionRules {
  private final @Nullable Version version;
  private final Language language;
  private final Diagnostics findings;

  VersionRules(Optional<Version> version, Language language, Diagnostics findings) {
    this.version = version.orElse(null);
    this.language = language;
    this.findings = findings;
  }

  boolean isBefore(Version other) {
    return version != null && version.isBefore(other);
  }

  void need(Version since, String what, Place place) {
    if (isBefore(since)) {
      findings.error(
          Code.NEEDS_LATER_VERSION,
          place,
          what + " needs version " + since + "; raise format_version");
    }
  }

  /** Checks the format of an expression that can have no keyword. */
  void plainFormat(String format, Place place) {
    if (version != null) {
      expect(version.format(language, false), format, place);
    }
  }

  void resultFormat(String format, Place place) {
    if (version != null && !isAcsl(format)) {
      expect(version.format(language, true), format, place);
    }
  }

  /** An expression of a proof may have the wider format without a need. */
  void claimFormat(Extension extension, String format, Place value, Place place) {
    need(extension.since, "a keyword or predicate of this expression", value);
    if (version == null || version.isBefore(extension.since)) {
      return;
    }
    boolean wider =
        version != Version.V2_0
            && (isAcsl(format) || format.equals(version.format(language, true)));
    if (!wider) {
      expect(version.format(language, extension != Extension.NONE), format, place);
    }
  }

  /** Deprecated since 2.1, and still valid. */
  private boolean isAcsl(String format) {
    return language == Language.C && format.equals("acsl_expression");
  }

  private void expect(String expected, String format, Place place) {
    if (!format.equals(expected)) {
      findings.error(
          Code.CONSTRAINT_FORMAT,
          place,
          (format.isEmpty() ? "the format is missing" : "the format is " + excerpt(format))
              + "; in version "
              + version
              + " write "
              + expected);
    }
  }
}
