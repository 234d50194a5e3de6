package io.github.witnesskit.yaml.read;

import static io.github.witnesskit.text.Printable.excerpt;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.yaml.version.Extension;
import io.github.witnesskit.yaml.version.Feature;
import io.github.witnesskit.yaml.version.Features;
import io.github.witnesskit.yaml.version.FormatVersion;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Holds what was read against the version that its file declares. An unknown version allows all.
 */
final class VersionRules {
  private final @Nullable FormatVersion version;
  private final Language language;
  private final Diagnostics findings;

  VersionRules(Optional<FormatVersion> version, Language language, Diagnostics findings) {
    this.version = version.orElse(null);
    this.language = language;
    this.findings = findings;
  }

  boolean lacks(Feature feature) {
    return version != null && !version.has(feature);
  }

  /** Notes an error if the version lacks a feature that the file uses at a place. */
  void need(Feature feature, Place place) {
    if (lacks(feature)) {
      findings.error(Code.NEEDS_LATER_VERSION, place, advice(new Features.Use(feature)));
    }
  }

  /** The same as a warning. */
  void prefer(Feature feature, Place place) {
    if (lacks(feature)) {
      findings.warning(Code.NEEDS_LATER_VERSION, place, advice(new Features.Use(feature)));
    }
  }

  /** Checks the format of an assumption, which can have no keyword. */
  void assumption(String format, Place formatPlace) {
    if (version != null) {
      expect(FormatVersion.plainFormat(language), format, formatPlace);
    }
  }

  /** Checks the constraint of a return, and its format. */
  void result(Waypoint.FunctionReturn call, Place valuePlace, String format, Place formatPlace) {
    if (version == null) {
      return;
    }
    if (!isAcsl(format)) {
      expect(version.extendedFormat(language), format, formatPlace);
    }
    Optional<Features.Use> lacking = Features.ofConstraint(version, call, language);
    if (lacking.isPresent()) {
      findings.error(Code.NEEDS_LATER_VERSION, valuePlace, advice(lacking.get()));
    }
  }

  /** Checks an expression of a proof, and its format. */
  void claim(Extension extension, Place valuePlace, String format, Place formatPlace) {
    if (version == null) {
      return;
    }
    Feature feature = extension.inClaim().orElse(null);
    if (feature != null && lacks(feature)) {
      need(feature, valuePlace);
      return;
    }
    // Where a claim may have keywords, it may have their format without using one.
    boolean extended = isAcsl(format) || format.equals(version.extendedFormat(language));
    if (extended && version.has(Feature.KEYWORD_IN_CLAIM)) {
      return;
    }
    expect(version.format(language, extension), format, formatPlace);
  }

  private static String advice(Features.Use use) {
    return use.inFile() + " needs version " + use.feature().since() + "; raise format_version";
  }

  /** Deprecated since 2.1, and still valid. */
  private boolean isAcsl(String format) {
    return language == Language.C && format.equals("acsl_expression");
  }

  private void expect(String expected, String format, Place place) {
    if (format.equals(expected)) {
      return;
    }
    String found = format.isEmpty() ? "missing" : excerpt(format);
    findings.error(
        Code.CONSTRAINT_FORMAT,
        place,
        "the format is " + found + "; in version " + version + " write " + expected);
  }
}
