package io.github.witnesskit.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Violation;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Lines;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the {@code [WITNESS]} and {@code [WITNESS_TARGET]} lines out of SWAT's output. */
public final class MarkerReader {
  private static final Pattern MARKER =
      Pattern.compile("\\[WITNESS(_TARGET)?+](?:[ \\t]++|$)([^\\s\\e]*+)");
  private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/]*+=*+");
  private static final Producer SWAT = new Producer("SWAT", Producer.UNKNOWN.version());

  private final Diagnostics diagnostics = new Diagnostics();
  private final MarkerPayloads payloads = new MarkerPayloads();
  private final List<Counterexample.Event> values = new ArrayList<>();
  private Violation violation = Violation.unknown();
  private boolean valuesEnded;
  private boolean found;

  /** Whether every marker so far is a value of the old form, which came without a target. */
  private boolean oldForm = true;

  private MarkerReader() {}

  /** Reads the lines, or their base64. A blank input has no values and no violation. */
  public static Counterexample read(InputStream in, String name) throws IOException {
    return new MarkerReader().read(new Lines(in, name), true);
  }

  /** Reads the base64 of the lines. */
  public static Counterexample decode(String base64, String name) throws IOException {
    byte[] bytes =
        bytes(base64.replaceAll("\\s", ""))
            .orElseThrow(
                () ->
                    new InputException(
                        Code.NO_MARKERS,
                        Place.of(name),
                        "this is neither [WITNESS] lines nor their base64"));
    return new MarkerReader().read(new Lines(new ByteArrayInputStream(bytes), name), false);
  }

  private Counterexample read(Lines lines, boolean mayBeEncoded) throws IOException {
    StringBuilder encoded = new StringBuilder();
    boolean blank = true;
    for (String line = lines.next(); line != null; line = lines.next()) {
      blank &= line.isBlank();
      for (Matcher marker = MARKER.matcher(line); marker.find(); ) {
        add(marker.group(1) != null, marker.group(2), lines.place());
      }
      if (mayBeEncoded && !found && BASE64.matcher(line.strip()).matches()) {
        encoded.append(line.strip());
      }
    }
    String name = lines.place().file();
    if (found || blank) {
      Violation stated = oldForm ? Violation.unstated() : violation;
      return new Counterexample(values, stated, Optional.of(SWAT), diagnostics.list());
    }
    if (encoded.isEmpty()) {
      throw new InputException(
          Code.NO_MARKERS, Place.of(name), "no line has a [WITNESS] or [WITNESS_TARGET] marker");
    }
    return decode(encoded.toString(), name);
  }

  private void add(boolean isTarget, String base64, Place place) {
    found = true;
    oldForm &= !isTarget;
    try {
      if (isTarget) {
        violation = MarkerPayloads.violation(payload(base64));
      } else if (!valuesEnded) {
        Counterexample.Event value = payloads.value(payload(base64));
        oldForm &= value instanceof Counterexample.ReturnedText;
        values.add(value);
      }
    } catch (UnusableEvent e) {
      if (isTarget) {
        diagnostics.warning(Code.SKIPPED_LINE, place, e.reason() + "; skipped");
      } else {
        valuesEnded = true;
        diagnostics.lostValue(place, e.reason());
      }
    }
  }

  private static String payload(String base64) throws UnusableEvent {
    try {
      return UTF_8
          .newDecoder()
          .decode(ByteBuffer.wrap(Base64.getDecoder().decode(base64)))
          .toString();
    } catch (IllegalArgumentException | CharacterCodingException e) {
      throw new UnusableEvent("the marker is cut off, or not the base64 of UTF-8 text");
    }
  }

  private static Optional<byte[]> bytes(String base64) {
    try {
      return Optional.of(Base64.getDecoder().decode(base64));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }
}
