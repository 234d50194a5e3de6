package io.github.witnesskit.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs commands once on a tiny task, so that the launcher can list the classes that they load and
 * put them into a class-data archive.
 */
final class Training {
  private static final List<String> FILES =
      List.of(
          "Main.java",
          "events.jsonl",
          "markers.log",
          "values.json",
          "java.yml",
          "java.prp",
          "prog.c",
          "trace.json",
          "c.jsonl",
          "proof.jsonl",
          "c.prp");

  /** A word with a dot is a file. */
  private static final List<String> RUNS =
      List.of(
          "events --events events.jsonl --task java.yml --out-dir java.out",
          "events --events events.jsonl --input . --property java.prp --out-dir java.out",
          "legacy --markers-file markers.log --input Main.java --out-dir java.out",
          "smack --trace trace.json --input prog.c --property c.prp --data-model LP64 --out-dir c.out",
          "events --events c.jsonl --input prog.c --property c.prp --data-model LP64 --out-dir c.out",
          "events --events proof.jsonl --input prog.c --property c.prp --data-model LP64 --out-dir other.out",
          "lint java.out/witness.yml java.out/witness.graphml --task java.yml",
          "convert java.out/witness.yml --to graphml --task java.yml --out-dir other.out",
          "validate --witness java.out/witness.yml --task java.yml",
          "validate --witness c.out/witness.yml --input prog.c",
          "shrink --witness java.out/witness.yml --task java.yml --out-dir other.out",
          "record --values values.json --task java.yml --out-dir other.out",
          "find --task java.yml --search-runs 1000 --out-dir other.out",
          "show java.out/witness.yml --task java.yml",
          "show c.out/witness.yml --input prog.c --html page.html",
          "boogie prog.c",
          "--help");

  private Training() {}

  /** Takes a directory for its files. */
  public static void main(String[] args) throws IOException {
    Main.configure();
    run(Path.of(args[0]), Terminal.ofProcess());
  }

  /** Returns each run's exit status. */
  static List<Integer> run(Path directory, Terminal terminal) throws IOException {
    for (String name : FILES) {
      try (InputStream in =
          requireNonNull(Training.class.getResourceAsStream("training/" + name))) {
        Files.copy(in, directory.resolve(name));
      }
    }
    return RUNS.stream()
        .map(
            line ->
                Stream.of(line.split(" "))
                    .map(word -> word.contains(".") ? directory.resolve(word).toString() : word)
                    .toArray(String[]::new))
        .map(words -> new Cli(terminal).run(words))
        .toList();
  }
}
