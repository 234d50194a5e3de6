package io.github.witnesskit.formats;

import io.github.witnesskit.Constraint;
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
import io.github.witnesskit.format.Context;
import io.github.witnesskit.testing.Arbitrary;
import io.github.witnesskit.yaml.YamlFormat.Version;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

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

  Witness forYaml(Language language, Version version) {
    boolean threads = arbitrary.below(2) == 0 && version.compareTo(Version.V2_2) >= 0;
    String file =
        arbitrary.text() + "x".repeat(arbitrary.below(10) == 0 ? 1100 : 0) + name(language);
    List<Waypoint> waypoints = new ArrayList<>();
    for (int count = arbitrary.below(12); count > 0; count--) {
      Action action = arbitrary.below(4) == 0 ? Action.AVOID : Action.FOLLOW;
      Value value = value(language);
      if (version != Version.V2_0 || !Double.isNaN(value.doubleValue())) {
        waypoints.add(step(location(file, language), value, action, threads, waypoints));
      }
    }
    if (version != Version.V2_0 && arbitrary.below(4) == 0) {
      waypoints.add(new Waypoint.Branching(location(file, language), "true", Action.CYCLE, 0));
      waypoints.add(new Waypoint.Visit(location(file, language), Action.CYCLE, 0));
    } else {
      for (int targets = threads ? 1 + arbitrary.below(2) : 1; targets > 0; targets--) {
        waypoints.add(new Waypoint.Target(location(file, language), thread(waypoints)));
      }
    }
    return new Witness(metadata(file, language), waypoints);
  }

  Witness forGraphml(Language language) {
    boolean threads = arbitrary.below(2) == 0;
    String file = "dir/" + name(language);
    List<Waypoint> waypoints = new ArrayList<>();
    for (int count = arbitrary.below(12); count > 0; count--) {
      if (arbitrary.below(4) == 0) {
        waypoints.add(new Waypoint.Branching(line(file, language), "true", Action.AVOID, 0));
      }
      if (arbitrary.below(4) == 0) {
        waypoints.add(new Waypoint.Visit(line(file, language), Action.FOLLOW, 0));
      }
      waypoints.add(step(line(file, language), value(language), Action.FOLLOW, threads, waypoints));
    }
    waypoints.add(new Waypoint.Target(line(file, language), thread(waypoints)));
    return new Witness(metadata(file, language), waypoints);
  }

  /** A waypoint to come after some others. At a whole line, it is one that an edge can state. */
  private Waypoint step(
      Location at, Value value, Action action, boolean threads, List<Waypoint> earlier) {
    boolean edge = at.isWholeLine();
    List<Waypoint.Fork> forks = forks(earlier);
    int thread = thread(earlier);
    List<String> ways = edge ? List.of("true", "false") : List.of("true", "7", "default");
    boolean mayCall = !edge || thread == 0 || forks.get(thread - 1).function().isPresent();
    Waypoint.Fork fork =
        new Waypoint.Fork(forks.size() + 1, Optional.of("worker").filter(f -> at.line() > 20));
    return switch (arbitrary.below(threads ? 6 : 5)) {
      case 0 ->
          new Waypoint.Assumption(at, new Constraint.Variable("x", value), edge, action, thread);
      case 1 ->
          new Waypoint.Assumption(
              at, new Constraint.Expression("x < y && z > " + at.line()), edge, action, thread);
      case 2 -> new Waypoint.Branching(at, arbitrary.oneOf(ways), action, thread);
      case 3 -> new Waypoint.FunctionEnter(at, Optional.empty(), action, mayCall ? thread : 0);
      case 5 -> new Waypoint.FunctionEnter(at, Optional.of(fork), Action.FOLLOW, thread);
      default -> new Waypoint.FunctionReturn(at, new Constraint.Result(value), action, thread);
    };
  }

  /** The main thread, or one that these waypoints start. */
  private int thread(List<Waypoint> waypoints) {
    return arbitrary.below(forks(waypoints).size() + 1);
  }

  private static List<Waypoint.Fork> forks(List<Waypoint> waypoints) {
    return waypoints.stream()
        .flatMap(
            any ->
                any instanceof Waypoint.FunctionEnter enter
                    ? enter.fork().stream()
                    : Stream.empty())
        .toList();
  }

  private static String name(Language language) {
    return language == Language.C ? "a.c" : "Main.java";
  }

  private Location line(String file, Language language) {
    Location at = location(file, language);
    return Location.wholeLine(file, at.line()).with(at.context());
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
