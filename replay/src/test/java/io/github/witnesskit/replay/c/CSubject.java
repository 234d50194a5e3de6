package io.github.witnesskit.replay.c;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.Replay;
import io.github.witnesskit.replay.Verdict;
import io.github.witnesskit.replay.Verdict.Outcome;
import io.github.witnesskit.replay.WaypointNotation;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A C program in which {@code @a} names the place of the next character, and witnesses that name
 * such places. {@code INPUT} is a nondet call, and {@code INPUT@a} names its {@code )}.
 */
final class CSubject {
  private static final String HEAD = "void reach_error(void); int __VERIFIER_nondet_int(void);\n";

  final Path file;
  private final Map<Character, Location> places = new HashMap<>();
  private Property property = Property.UNREACH_CALL;
  private DataModel model = DataModel.LP64;

  CSubject(Path directory, String marked) throws IOException {
    this(directory, "p.c", marked);
  }

  CSubject(Path directory, String name, String marked) throws IOException {
    Programs.require("cc");
    String text =
        HEAD
            + marked
                .replaceAll("INPUT(@.)?", "__VERIFIER_nondet_int($1)")
                .replace("FAIL", "reach_error()");
    StringBuilder plain = new StringBuilder();
    int line = 1;
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) == '@') {
        places.put(
            text.charAt(++i), Location.of(name, line, plain.length() - plain.lastIndexOf("\n")));
      } else {
        plain.append(text.charAt(i));
        line += text.charAt(i) == '\n' ? 1 : 0;
      }
    }
    file = Files.writeString(directory.resolve(name), plain, ISO_8859_1);
  }

  CSubject with(Property other) {
    property = other;
    return this;
  }

  CSubject with(DataModel other) {
    model = other;
    return this;
  }

  Task task() {
    return Task.c()
        .baseDirectory(file.getParent())
        .input(Path.of(""))
        .property(property)
        .dataModel(model)
        .build();
  }

  CTaskIndex index() throws IOException {
    return (CTaskIndex) Resolver.of(task()).index();
  }

  Replay replay() {
    return Replay.of(task()).withSearch(Duration.ZERO);
  }

  /** A capital letter names only the line of its small one. */
  Location at(char name) {
    Location place = requireNonNull(places.get(Character.toLowerCase(name)));
    return Character.isUpperCase(name) ? Location.of(place.file(), place.line()) : place;
  }

  /**
   * Each is a place, with - before it to avoid and a thread after it, and what is demanded there.
   */
  Witness witness(String... waypoints) {
    return new Witness(
        Metadata.builder(Language.C).build(), Stream.of(waypoints).map(this::waypoint).toList());
  }

  /** The same as the edges of a graph. A place alone is an edge with nothing but its line. */
  Witness graph(String... edges) {
    return new Witness(
        Metadata.builder(Language.C).build(), Stream.of(edges).map(this::edge).toList());
  }

  private Waypoint edge(String text) {
    Waypoint exact = waypoint(text.contains(" ") ? text : text + " enter");
    Location line = Location.wholeLine(exact.location().file(), exact.location().line());
    if (exact instanceof Waypoint.Assumption assumption) {
      return new Waypoint.Assumption(line, assumption.constraint(), true, exact.action(), 0);
    }
    return text.contains(" ") ? exact.at(line) : new Waypoint.Visit(line, exact.action(), 0);
  }

  void confirms(String... waypoints) throws IOException {
    expect(Outcome.CONFIRMED, "", witness(waypoints));
  }

  void rejects(String... waypoints) throws IOException {
    expect(Outcome.REJECTED, "", witness(waypoints));
  }

  void leavesUndecided(String reason, String... waypoints) throws IOException {
    expect(Outcome.UNDECIDED, reason, witness(waypoints));
  }

  void expect(Outcome outcome, String reason, Witness witness) throws IOException {
    Verdict verdict = replay().validate(witness);
    assertWithMessage("%s%s", Files.readString(file, ISO_8859_1), verdict)
        .that(verdict.outcome())
        .isEqualTo(outcome);
    assertThat(verdict.reason()).contains(reason);
  }

  private Waypoint waypoint(String text) {
    Action action = text.startsWith("-") ? Action.AVOID : Action.FOLLOW;
    String[] parts = text.substring(action == Action.AVOID ? 1 : 0).split(" ", 2);
    Location at = at(parts[0].charAt(0));
    int thread = parts[0].length() > 1 ? parts[0].charAt(1) - '0' : 0;
    return WaypointNotation.parse(parts[1], Language.C, at, action, thread);
  }
}
