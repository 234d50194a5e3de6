package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witness;
import io.github.witnesskit.WitnessFormat;
import io.github.witnesskit.graphml.GraphmlFormat;
import io.github.witnesskit.smackd.SmackTrace;
import io.github.witnesskit.write.WitnessMaker;
import io.github.witnesskit.yaml.YamlFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The steps that several {@link FuzzTarget}s share. */
final class FuzzChecks {
  private FuzzChecks() {}

  static SmackTrace read(String json) {
    try {
      return SmackTrace.read(new ByteArrayInputStream(json.getBytes(UTF_8)), "trace");
    } catch (InputException e) {
      throw new AssertionError(json, e);
    }
  }

  static Task cTask(Path directory, byte[] source) throws IOException {
    return cTask(directory, "a.c", source);
  }

  static Task cTask(Path directory, String name, byte[] source) throws IOException {
    return Task.c()
        .input(Files.write(directory.resolve(name), source))
        .property(Property.UNREACH_CALL)
        .dataModel(DataModel.LP64)
        .build();
  }

  static void assertStable(String constraint) {
    for (Language language : Language.values()) {
      String printed = Constraint.parse(constraint, language).text(language);
      assertThat(Constraint.parse(printed, language).text(language)).isEqualTo(printed);
    }
  }

  /** Any witness that we write, we can read, even if it was written with errors. */
  static void assertReadable(Task task, Counterexample run) throws InputException {
    assertReadable(task, run, List.of(new YamlFormat(), new GraphmlFormat()));
  }

  static void assertReadable(Task task, Counterexample run, List<WitnessFormat> formats)
      throws InputException {
    Witness witness = new WitnessMaker(task).sketch(run);
    for (WitnessFormat format : formats) {
      if (format instanceof GraphmlFormat && hasResultOfUnknownFunction(witness)) {
        continue;
      }
      String written = witness.render(format);
      try {
        assertThat(
                format
                    .read(new ByteArrayInputStream(written.getBytes(UTF_8)), "witness")
                    .witness()
                    .waypoints()
                    .stream()
                    .filter(waypoint -> !waypoint.location().isAnywhere()))
            .hasSize(witness.waypoints().size());
      } catch (InputException e) {
        throw new AssertionError(written, e);
      }
    }
  }

  /** GraphML must name the function, which a call through a pointer does not. */
  private static boolean hasResultOfUnknownFunction(Witness witness) {
    return witness.metadata().language() == Language.C
        && witness.waypoints().stream()
            .filter(Waypoint.FunctionReturn.class::isInstance)
            .anyMatch(result -> result.location().context().callee().isEmpty());
  }
}
