package io.github.witnesskit.benchmarks;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;

/** Counts SnakeYAML Engine's events for a file, which is the least that reading it can cost. */
final class BareYaml {
  private BareYaml() {}

  public static void main(String[] args) throws IOException {
    LoadSettings settings = LoadSettings.builder().setCodePointLimit(Integer.MAX_VALUE).build();
    long count = 0;
    try (Reader reader = Files.newBufferedReader(Path.of(args[0]))) {
      for (Object unused : new Parse(settings).parseReader(reader)) {
        count++;
      }
    }
    System.out.println(count);
  }
}
