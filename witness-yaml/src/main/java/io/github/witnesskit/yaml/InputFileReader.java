package io.github.witnesskit.yaml;

import static io.github.witnesskit.io.Printable.excerpt;

import io.github.witnesskit.Code;
import io.github.witnesskit.Metadata.InputFile;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads a task's input files and their hashes. */
final class InputFileReader {
  /** A file, and the line of its hash, or else of its name. */
  record Listed(InputFile file, int line) {}

  private InputFileReader() {}

  /** The files by their names, in order. */
  static Map<String, Listed> read(YamlNode task, YamlFields fields) {
    YamlNode names = task.get("input_files");
    YamlNode hashes = task.get("input_file_hashes");
    if (task.isPresent() && names.items().isEmpty()) {
      fields.error(Code.MISSING_METADATA, names, "input_files must list the task's sources");
    }
    Map<String, Listed> files = new LinkedHashMap<>();
    for (YamlNode item : names.items()) {
      String name = item.text().orElse("");
      YamlNode hash = hashes.get(name);
      if (name.isEmpty()) {
        fields.error(Code.BAD_METADATA, item, "this is no file name; write one, or remove it");
      } else if (files.containsKey(name)) {
        fields.error(Code.BAD_METADATA, item, excerpt(name) + " is listed twice; remove one");
      } else if (hash.isPresent()) {
        files.put(name, new Listed(new InputFile(name, hash(hash, fields)), hash.line()));
      } else {
        fields.error(
            Code.MISSING_METADATA,
            item,
            "input_file_hashes lacks " + excerpt(name) + "; add its SHA-256");
        files.put(name, new Listed(new InputFile(name, Optional.empty()), item.line()));
      }
    }
    if (hashes instanceof YamlNode.Mapping mapping) {
      for (String name : mapping.entries().keySet()) {
        if (!files.containsKey(name)) {
          fields.error(
              Code.UNLISTED_FILE,
              hashes.get(name),
              excerpt(name) + " has a hash but is not in input_files; list it");
        }
      }
    }
    return files;
  }

  private static Optional<String> hash(YamlNode node, YamlFields fields) {
    String text = node.text().orElse("");
    if (!YamlDemands.isSha256(text)) {
      fields.error(Code.BAD_METADATA, node, "this is no SHA-256; write 64 hexadecimal digits");
      return node.text();
    }
    String lower = text.toLowerCase(Locale.ROOT);
    if (!lower.equals(text)) {
      fields.warning(Code.BAD_METADATA, node, "write the hash in lower case");
    }
    return Optional.of(lower);
  }
}
