package io.github.witnesskit.viewer.sarif;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Task;
import io.github.witnesskit.io.JsonWriter;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.text.Printable;
import io.github.witnesskit.viewer.steps.SourceSpot;
import io.github.witnesskit.viewer.steps.ViewStep;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Writes the members of SARIF's locations and messages into the object that is open. */
final class SarifLocations {
  private static final String BASE = "SRCROOT";

  private final JsonWriter json;
  private final Optional<Path> base;
  private final Map<SourceFile, String> uris = new HashMap<>();

  SarifLocations(JsonWriter json, Optional<Task> task) {
    this.json = json;
    base = task.map(known -> known.resolve(Path.of("")).toAbsolutePath().normalize());
  }

  /** Tells a run how columns count, and where paths start. */
  void writeConventions() throws IOException {
    json.field("columnKind", "unicodeCodePoints");
    if (base.isPresent()) {
      String uri = base.get().toUri().toASCIIString();
      json.beginObject("originalUriBaseIds").beginObject(BASE);
      json.field("uri", uri.endsWith("/") ? uri : uri + "/").end().end();
    }
  }

  void write(ViewStep step) throws IOException {
    write(step.spot(), step.frame().function());
    String sentence = step.sentence(step.phrase());
    writeText("message", sentence.isEmpty() ? ViewStep.GETS_HERE : sentence);
  }

  void write(SourceSpot spot, String function) throws IOException {
    if (!spot.place.file().isEmpty()) {
      json.beginObject("physicalLocation").beginObject("artifactLocation");
      if (spot.file == null) {
        json.field("uri", uri(spot.place.file()));
      } else {
        json.field("uri", uris.computeIfAbsent(spot.file, this::relativeUri));
        json.field("uriBaseId", BASE);
      }
      json.end();
      writeRegion(spot);
      json.end();
    }
    if (!function.isEmpty()) {
      json.beginArray("logicalLocations").beginObject();
      json.field("fullyQualifiedName", Printable.escape(function)).end().end();
    }
  }

  /** In a message, braces enclose a placeholder unless doubled, and {@code [a](b)} is a link. */
  void writeText(String name, String text) throws IOException {
    String plain = Printable.escape(text).replace("{", "{{").replace("}", "}}");
    if (plain.contains("](")) {
      plain = plain.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]");
    }
    json.beginObject(name).field("text", plain).end();
  }

  /** Without the source it is the whole line, as the input's column may count bytes. */
  private void writeRegion(SourceSpot spot) throws IOException {
    if (spot.place.line() > 0) {
      json.beginObject("region").field("startLine", spot.place.line());
      if (spot.text != null && spot.from < spot.to) {
        json.field("startColumn", spot.text.position(spot.from).column());
        json.field("endColumn", spot.text.position(spot.to).column());
      }
      json.end();
    }
  }

  private String relativeUri(SourceFile file) {
    Path from = base.orElseThrow();
    Path path = file.path().toAbsolutePath().normalize();
    // On Windows, no relative path leads to another drive.
    return uri((path.startsWith(from.getRoot()) ? from.relativize(path) : path).toString());
  }

  /** A path with either kind of slash, from any machine. */
  private static String uri(String path) {
    String encoded =
        URLEncoder.encode(path.replace('\\', '/'), UTF_8).replace("+", "%20").replace("%2F", "/");
    if (encoded.startsWith("/")) {
      return "file://" + encoded;
    }
    return encoded.replaceFirst("^([A-Za-z])%3A/", "file:///$1:/"); // C:/a is file:///C:/a.
  }
}
