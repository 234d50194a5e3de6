package io.github.witnesskit.yaml.read;

import static io.github.witnesskit.text.Printable.excerpt;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.format.Context;
import io.github.witnesskit.format.FieldPlaces;
import io.github.witnesskit.format.FieldPlaces.Field;
import io.github.witnesskit.yaml.document.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Reads locations such as {@code {file_name: "main.c", line: 7, column: 3, function: "main"}}. Once
 * the metadata is known, which may come after them, it holds their files against that.
 */
final class LocationReader {
  private static final Set<String> KEYS =
      Set.of("file_name", "file_hash", "line", "column", "function");

  private final Fields fields;
  private final Set<String> listed = new HashSet<>();
  private String firstFile = "";

  LocationReader(Fields fields) {
    this.fields = fields;
  }

  /** The file of the first location, or an empty string. */
  String firstFile() {
    return firstFile;
  }

  /** A location whose file may be an empty string, until it is {@link #listed}. */
  Location read(Node node, FieldPlaces.Builder places) throws InputException {
    fields.allowKeys(node, KEYS);
    int line = fields.number(node, "line");
    int column = fields.number(node, "column");
    if (line < 1) {
      throw fields.malformed(node.get("line"), "a location with a line is needed, counted from 1");
    }
    if (column == 0) {
      fields.error(
          Code.BAD_COLUMN,
          node.get("column"),
          "columns count from 1; leave out one that is unknown");
    }
    Node function = node.get("function");
    fields.requireQuotes(function, "function");
    fields.requireQuotes(node.get("file_name"), "file_name");
    if (function.text().orElse("").contains("(")) {
      fields.error(Code.WRONG_FUNCTION, function, "write the function's plain name, without (");
    }
    places
        .field(Field.FILE, node.get("file_name").line())
        .field(Field.LINE, node.get("line").line())
        .field(Field.COLUMN, node.get(column > 0 ? "column" : "line").line())
        .field(Field.FUNCTION, function.line());
    String file = fields.pooled(node.get("file_name").text().orElse(""));
    if (firstFile.isEmpty()) {
      firstFile = file;
    }
    Location at = column > 0 ? Location.of(file, line, column) : Location.of(file, line);
    if (function.text().isEmpty()) {
      return at;
    }
    return at.with(Context.NONE.inFunction(fields.pooled(function.text().get())));
  }

  /** The same for a predicate's location, which may be a whole file. */
  Place readPlace(Node node) throws InputException {
    if (!node.get("line").isPresent()) {
      return Place.of(node.get("file_name").text().orElse(""));
    }
    return read(node, FieldPlaces.builder(Place.NONE)).place();
  }

  void list(List<InputFile> files) {
    files.forEach(file -> listed.add(file.name()));
  }

  Location listed(Location at, FieldPlaces places) throws InputException {
    if (listed.contains(at.file())) {
      return at;
    }
    return at.inFile(listed(at.file(), places.of(Field.FILE)));
  }

  /** The name, or for a missing one the only input file. */
  String listed(String file, Place place) throws InputException {
    if (file.isEmpty()) {
      String message = "the location has no file_name; add it";
      if (listed.size() != 1) {
        throw new InputException(Code.NO_FILE_NAME, place, message);
      }
      fields.findings.error(Code.NO_FILE_NAME, place, message);
      return listed.iterator().next();
    }
    if (listed.isEmpty() || listed.contains(file)) {
      return file;
    }
    // main.c and ./main.c are one file.
    String twin = file.startsWith("./") ? file.substring(2) : "./" + file;
    if (listed.contains(twin)) {
      fields.findings.warning(
          Code.UNLISTED_FILE, place, "input_files has " + excerpt(twin) + "; spell it so");
      return twin;
    }

    fields.findings.error(
        Code.UNLISTED_FILE,
        place,
        excerpt(file) + " is not in input_files; spell it as it is listed, or list it");
    return file;
  }
}
