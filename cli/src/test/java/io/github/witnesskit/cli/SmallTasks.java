package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertWithMessage;

import io.github.witnesskit.Property;
import io.github.witnesskit.testing.Scratch;
import java.nio.file.Path;

/** Writes the tasks {@code c.yml} and {@code java.yml}, and a witness for each. */
final class SmallTasks {
  static final String VALIDATE_C = "validate --task c.yml --witness results/c.yml/witness.yml";
  static final String VALIDATE_JAVA =
      "validate --task java.yml --witness results/java.yml/witness.yml";

  private static final String C =
      """
      int __VERIFIER_nondet_int(void); void reach_error(void);
      int main(void) { int x = __VERIFIER_nondet_int();
        if (x == 7) reach_error(); }
      """;

  private static final String JAVA =
      """
      class Main { public static void main(String[] args) {
        int x = org.sosy_lab.sv_benchmarks.Verifier.nondetInt();
        assert x != 7; } }
      """;

  private SmallTasks() {}

  static void write(Path directory) {
    write(directory, "c", "a.c", C, Property.UNREACH_CALL, "{language: C, data_model: LP64}");
    write(directory, "java", "Main.java", JAVA, Property.VALID_ASSERT, "{language: Java}");
  }

  private static void write(
      Path directory, String name, String file, String source, Property property, String options) {
    Scratch.write(directory, file, source);
    Scratch.write(directory, name + ".prp", property.specification());
    String definition = "input_files: %s\nproperties: [{property_file: %s.prp}]\noptions: %s\n";
    Path task = Scratch.write(directory, name + ".yml", definition.formatted(file, name, options));
    String events =
        """
        {"kind": "header", "version": 2}
        {"kind": "nondet_return", "type": "int", "value": 7, "location": {"file_name": "%s", "line": 2}}
        {"kind": "target", "location": {"file_name": "%1$s", "line": 3}}
        """;
    Path eventFile = Scratch.write(directory, name + ".jsonl", events.formatted(file));
    Path out = directory.resolve("results/" + name + ".yml");
    Run written = Run.of("events", "--events", eventFile, "--task", task, "--out-dir", out);
    assertWithMessage(written.err()).that(written.status()).isEqualTo(0);
  }
}
