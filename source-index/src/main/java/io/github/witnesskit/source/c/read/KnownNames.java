package io.github.witnesskit.source.c.read;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

/** The names that a C program has without declaring them. Each list is loaded when first needed. */
final class KnownNames {
  private KnownNames() {}

  /** Whether gcc or clang has a name without any header, as they have {@code __INT_MAX__}. */
  static boolean isPredefined(String name) {
    return name.startsWith("__builtin_") || Predefined.NAMES.contains(name);
  }

  /** Whether a header of ISO C, or a common one of POSIX, declares a name. */
  static boolean isStandard(String name) {
    return Standard.NAMES.contains(name);
  }

  /** Whether such a header has a member or a tag, as {@code time.h} has {@code tm_sec}. */
  static boolean isStandardPart(String name) {
    return StandardParts.NAMES.contains(name);
  }

  private static Set<String> load(String resource) {
    Set<String> names = new HashSet<>();
    try (InputStream in = requireNonNull(KnownNames.class.getResourceAsStream(resource))) {
      for (String line : new String(in.readAllBytes(), US_ASCII).split("\n", -1)) {
        if (!line.startsWith("#")) {
          Collections.addAll(names, line.strip().split(" ", -1));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return names;
  }

  private static final class Predefined {
    static final Set<String> NAMES = load("predefined.txt");
  }

  private static final class Standard {
    static final Set<String> NAMES = load("standard-names.txt");
  }

  private static final class StandardParts {
    static final Set<String> NAMES = load("standard-parts.txt");
  }
}
