package io.github.witnesskit.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Task;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.source.SourceFile;
import jakarta.json.stream.JsonGenerator;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Writes the members of SARIF's locations and messages into the object that is open. */
final class SarifLocations {
  private static final String BASE = "SRCROOT";

  private final JsonGenerator json;
  private final Optional<Path> base;
  private final Map<SourceFile, String> uris = new HashMap<>();

  SarifLocations(JsonGenerator json, Optional<Task> task) {
    this.json = json;
    base = task.map(known -> known.resolve(Path.of("")).toAbsolutePath().normalize());
  }

  /** Tells a run how columns count, and where paths start. */
  void writeConventions() {
    json.write("columnKind", "unicodeCodePoints");
    if (base.isPresent()) {
      String uri = base.get().toUri().toASCIIString();
      json.writeStartObject("originalUriBaseIds").writeStartObject(BASE);
      json.write("uri", uri.endsWith("/") ? uri : uri + "/").writeEnd().writeEnd();
    }
  }

  void write(ViewStep step) {
    write(step.spot(), step.frame().function());
    String sentence = step.sentence(step.phrase());
    writeText("message", sentence.isEmpty() ? ViewStep.GETS_HERE : sentence);
  }

  void write(SourceSpot spot, String function) {
    if (!spot.place.file().isEmpty()) {
      json.writeStartObject("physicalLocation").writeStartObject("artifactLocation");
      if (spot.file == null) {
        json.write("uri", uri(spot.place.file()));
      } else {
        json.write("uri", uris.computeIfAbsent(spot.file, this::relativeUri));
        json.write("uriBaseId", BASE);
      }
      json.writeEnd();
      writeRegion(spot);
      json.writeEnd();
    }
    if (!function.isEmpty()) {
      json.writeStartArray("logicalLocations").writeStartObject();
      json.write("fullyQualifiedName", Printable.escape(function)).writeEnd().writeEnd();
    }
  }

  /** In a message, braces enclose a placeholder unless doubled, and {@code [a](b)} is a link. */
  void writeText(String name, String text) {
    String plain = Printable.escape(text).replace("{", "{{").replace("}", "}}");
    if (plain.contains("](")) {
      plain = plain.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]");
    }
    json.writeStartObject(name).write("text", plain).writeEnd();
  }

  /** Without the source it is the whole line, as the input's column may count bytes. */
  private void writeRegion(SourceSpot spot) {
    if (spot.place.line() > 0) {
      json.writeStartObject("region").write("startLine", spot.place.line());
      if (spot.text != null && spot.from < spot.to) {
        json.write("startColumn", spot.text.position(spot.from).column());
        json.write("endColumn", spot.text.position(spot.to).column());
      }
      json.writeEnd();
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
    return encoded.startsWith("/")
        ? "file://" + encoded
        : encoded.replaceFirst("^([A-Za-z])%3A/", "file:///$1:/");
  }
}
