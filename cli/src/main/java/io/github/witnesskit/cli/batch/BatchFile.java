package io.github.witnesskit.cli;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Lines;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the lines of {@code validate --batch}. */
final class BatchFile {
  /** Where a line has a tab, only tabs separate, so that paths may hold spaces. */
  private static final Pattern TAB_FIELD = Pattern.compile("\"([^\"]++)\"|([^\\t ][^\\t]*+)");

  private static final Pattern FIELD = Pattern.compile("\"([^\"]++)\"|(\\S++)");

  /**
   * One witness to validate.
   *
   * @param property chooses one of the task's properties
   */
  record Entry(Path task, Path witness, Optional<String> property) {}

  private BatchFile() {}

  /** The entries. A relative path starts in the file's directory. */
  static List<Entry> read(Option<Path> file, TaskOptions options, Terminal terminal)
      throws InputException {
    Optional<String> property = options.propertyFile().map(Path::toString);
    return terminal.read(
        file, (in, name) -> entries(new Lines(in, name), file.required(), property));
  }

  private static List<Entry> entries(Lines lines, Path file, Optional<String> property)
      throws IOException {
    List<Entry> entries = new ArrayList<>();
    for (String line = lines.next(); line != null; line = lines.next()) {
      List<String> fields = fields(line.strip());
      if (fields.isEmpty()) {
        continue;
      }
      if (fields.size() < 2 || fields.size() > 3) {
        throw bad(
            lines.place(),
            "a line must be TASK.yml WITNESS [PROPERTY]; put a path with spaces in double quotes");
      }
      try {
        entries.add(
            new Entry(
                file.resolveSibling(fields.get(0)),
                file.resolveSibling(fields.get(1)),
                fields.size() == 3 ? Optional.of(fields.get(2)) : property));
      } catch (InvalidPathException e) {
        throw bad(lines.place(), "this is no path: " + e.getReason());
      }
    }
    if (entries.isEmpty()) {
      throw bad(Place.of(lines.place().file()), "the batch lists no witness");
    }
    return entries;
  }

  /** The fields before a comment. */
  static List<String> fields(String line) {
    List<String> fields = new ArrayList<>();
    Matcher field = (line.contains("\t") ? TAB_FIELD : FIELD).matcher(line);
    while (field.find() && !field.group().startsWith("#")) {
      fields.add(field.group(1) == null ? field.group(2).strip() : field.group(1));
    }
    return fields;
  }

  private static InputException bad(Place place, String message) {
    return new InputException(Code.BAD_BATCH, place, message);
  }
}
