package io.github.witnesskit.benchmarks;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Witnesses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A task on disk of the usual size in SV-COMP: two files, and a counterexample of 20 values. */
record UsualTask(Path directory) {
  private static final String MAIN =
      """
      import org.sosy_lab.sv_benchmarks.Verifier;

      /** Sorts the weights of some parcels and checks the result. */
      public class Main {
        static void sort(int[] cells) {
          for (int i = 1; i < cells.length; i++) {
            int cell = cells[i];
            int j = i - 1;
            while (j > 0 && cells[j] > cell) {
              cells[j + 1] = cells[j];
              j--;
            }
            cells[j + 1] = cell;
          }
        }

        public static void main(String[] args) {
          int size = Verifier.nondetInt();
          Verifier.assume(size > 0 && size < 100);
          int[] weights = new int[size];
          for (int i = 0; i < size; i++) {
            weights[i] = Verifier.nondetInt();
          }
          double limit = Verifier.nondetDouble();
          String label = Verifier.nondetString();
          if (label.startsWith("fragile") && limit > 2.5) {
            sort(weights);
            for (int i = 1; i < size; i++) {
              assert weights[i - 1] <= weights[i] : label;
            }
          }
        }
      }
      """;
  private static final String VERIFIER =
      """
      package org.sosy_lab.sv_benchmarks;

      public final class Verifier {
        public static void assume(boolean condition) {}
        public static int nondetInt() { return 0; }
        public static double nondetDouble() { return 0; }
        public static String nondetString() { return ""; }
      }
      """;

  static UsualTask create() throws IOException {
    Path directory = Files.createTempDirectory("usual-task");
    Path common = Files.createDirectories(directory.resolve("src/org/sosy_lab/sv_benchmarks"));
    Files.writeString(common.resolve("Verifier.java"), VERIFIER);
    Files.writeString(directory.resolve("src/Main.java"), MAIN);
    Files.writeString(
        directory.resolve("valid-assert.prp"), "CHECK( init(Main.main()), LTL(G assert) )\n");
    return new UsualTask(directory);
  }

  /** A start with nothing read yet. */
  Witnesses begin() {
    return Witnesses.of(
        Task.java()
            .baseDirectory(directory)
            .input(Path.of("src"))
            .property(Path.of("valid-assert.prp"))
            .producer("Benchmark", "1")
            .build());
  }

  static Witnesses withCounterexample(Witnesses witnesses) {
    witnesses.returned(Value.of(17), line(18));
    for (int weight = 17; weight > 0; weight--) {
      witnesses.returned(Value.of(weight), line(22));
    }
    return witnesses
        .returned(Value.of(2.75), line(24))
        .returned(Value.of("fragile \u00e4"), line(25))
        .violation(Violation.of("java.lang.AssertionError", List.of(line(29))));
  }

  Path output() {
    return directory.resolve("output");
  }

  void delete() throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  private static CallSite line(int line) {
    return CallSite.inClass("Main", "Main.java", line, 0);
  }
}
