package io.github.witnesskit.io;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** The one form of time that both witness formats allow: ISO 8601, whole seconds, with a zone. */
public final class Timestamps {
  private Timestamps() {}

  /** The time of a witness, or else the present. */
  public static String format(Optional<OffsetDateTime> known) {
    OffsetDateTime time = known.orElseGet(() -> Instant.now().atOffset(ZoneOffset.UTC));
    LocalDateTime local = time.toLocalDateTime().truncatedTo(ChronoUnit.SECONDS);
    return local + (local.getSecond() == 0 ? ":00" : "") + time.getOffset().getId();
  }

  /** Also takes fractions of a second, which {@link #isExact} does not. */
  public static Optional<OffsetDateTime> parse(String text) {
    try {
      return Optional.of(OffsetDateTime.parse(text));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  public static boolean isExact(String text) {
    return text.matches("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(Z|[+-]\\d\\d:\\d\\d)")
        && parse(text).isPresent();
  }
}
