package io.github.witnesskit.yaml;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Context;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.testing.Arbitrary;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Seeded witnesses with hostile text, within what a format can express. */
final class ArbitraryWitnesses {
  private final Arbitrary arbitrary;

  ArbitraryWitnesses(long seed) {
    arbitrary = new Arbitrary(seed);
  }

  Value javaValue() {
    Arbitrary.TypedText typed = arbitrary.typedText();
    return arbitrary.below(50) == 0
        ? Value.of((String) null)
        : Value.parse(Value.Type.named(typed.type()).orElseThrow(), typed.text()).orElseThrow();
  }

  /** Only the results of these values, then the target. */
  Witness ofValues(List<Value> values) {
    String file = "d" + arbitrary.text() + "/Main.java";
    List<Waypoint> waypoints = new ArrayList<>();
    values.forEach(
        value ->
            waypoints.add(
                new Waypoint.FunctionReturn(
                    location(file, Language.JAVA),
                    new Constraint.Result(value),
                    Action.FOLLOW,
                    0)));
    waypoints.add(new Waypoint.Target(location(file, Language.JAVA), 0));
    return new Witness(metadata(file, Language.JAVA), waypoints);
  }

  Witness next(Language language, YamlFormat.Version version) {
    boolean threads = arbitrary.below(2) == 0 && !version.isBefore(YamlFormat.Version.V2_2);
    String file =
        (arbitrary.text() + "x".repeat(arbitrary.below(10) == 0 ? 1100 : 0))
            + (language == Language.C ? "a.c" : "Main.java");
    List<Waypoint> waypoints = new ArrayList<>();
    int forks = 0;
    for (int count = arbitrary.below(12); count > 0; count--) {
      Location at = location(file, language);
      Action action = arbitrary.below(4) == 0 ? Action.AVOID : Action.FOLLOW;
      int thread = arbitrary.below(forks + 1);
      Value value = value(language);
      if (version == YamlFormat.Version.V2_0 && Double.isNaN(value.doubleValue())) {
        continue;
      }
      waypoints.add(
          switch (arbitrary.below(threads ? 6 : 5)) {
            case 0 ->
                new Waypoint.Assumption(
                    at, new Constraint.Variable("x", value), false, action, thread);
            case 1 ->
                new Waypoint.Assumption(
                    at, new Constraint.Expression("x < y && z > " + count), false, action, thread);
            case 2 ->
                new Waypoint.Branching(
                    at, arbitrary.oneOf(List.of("true", "7", "default")), action, thread);
            case 3 -> new Waypoint.FunctionEnter(at, Optional.empty(), action, thread);
            case 5 ->
                new Waypoint.FunctionEnter(
                    at,
                    Optional.of(
                        new Waypoint.Fork(
                            ++forks, Optional.of("worker").filter(f -> at.line() > 20))),
                    Action.FOLLOW,
                    thread);
            default ->
                new Waypoint.FunctionReturn(at, new Constraint.Result(value), action, thread);
          });
    }
    if (version != YamlFormat.Version.V2_0 && arbitrary.below(4) == 0) {
      waypoints.add(new Waypoint.Branching(location(file, language), "true", Action.CYCLE, 0));
      waypoints.add(new Waypoint.Visit(location(file, language), Action.CYCLE, 0));
    } else {
      for (int targets = threads ? 1 + arbitrary.below(2) : 1; targets > 0; targets--) {
        waypoints.add(new Waypoint.Target(location(file, language), arbitrary.below(forks + 1)));
      }
    }
    return new Witness(metadata(file, language), waypoints);
  }

  private Value value(Language language) {
    Value value = javaValue();
    return language == Language.JAVA || value.type() != Value.Type.STRING
        ? value
        : Value.ofBits(
            arbitrary.oneOf(List.of(Value.Type.UNSIGNED_INT, Value.Type.UNSIGNED_LONG)),
            arbitrary.below(100) - 50L);
  }

  Location location(String file, Language language) {
    int line = 1 + arbitrary.below(40);
    Location at =
        arbitrary.below(5) == 0
            ? Location.of(file, line)
            : Location.of(file, line, 1 + arbitrary.below(80));
    return at.with(
        Context.NONE
            .startingAt("Main.java", line)
            .calling("nondet")
            .inClass(
                language == Language.JAVA ? arbitrary.oneOf(List.of("Main", "p.Second$1")) : null)
            .inFunction(language == Language.JAVA ? "<init>(I)V" : "main"));
  }

  private Producer producer() {
    Producer plain = new Producer("T" + arbitrary.text(), arbitrary.text() + "1");
    return arbitrary.below(2) == 0
        ? plain
        : plain
            .withConfiguration(arbitrary.text())
            .withCommandLine(arbitrary.text())
            .withDescription(arbitrary.text());
  }

  Metadata metadata(String file, Language language) {
    return Metadata.builder(language)
        .uuid(new UUID(1, arbitrary.below(1000)))
        .creationTime(
            Instant.ofEpochSecond(30L * arbitrary.below(1 << 25))
                .atOffset(ZoneOffset.ofHours(arbitrary.below(3))))
        .producer(producer())
        .dataModel(arbitrary.oneOf(List.of(DataModel.values())))
        .property(Property.of("G" + arbitrary.text()))
        .files(List.of(new InputFile(file, Optional.of("0123456789abcdef".repeat(4)))))
        .build();
  }
}
