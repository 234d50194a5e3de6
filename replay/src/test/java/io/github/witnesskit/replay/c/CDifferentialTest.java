package io.github.witnesskit.replay.c;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import io.github.witnesskit.Constraint;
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
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Input;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Probe.Kind;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Ending;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Constructs;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.testing.Programs;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With a probe at each place, random programs compute what their plain builds do. */
class CDifferentialTest {
  private static final int PROGRAMS = Integer.getInteger("programs", 5);
  private static final int RUNS = 4;
  private static final int FAILED = 42;

  private static final String PLAIN_HARNESS =
      """
      #include <stdio.h>
      #include <stdlib.h>
      unsigned __VERIFIER_nondet_uint(void) { unsigned v = 0; scanf("%u", &v); return v; }
      void reach_error(void) { exit(42); }
      """;

  @TempDir Path directory;

  @Test
  void replayComputesTheSameAndConfirmsEachViolation() throws Exception {
    Programs.require("cc");
    Files.writeString(directory.resolve("plain.c"), PLAIN_HARNESS);
    int violations = 0;
    for (int seed = 0; seed < PROGRAMS; seed++) {
      Path source = Files.writeString(directory.resolve("p.c"), new CRandomProgram(seed).text());

      assertThat(start(System.getenv().getOrDefault("CC", "cc"), "-w", "p.c", "plain.c").waitFor())
          .isEqualTo(0);
      violations +=
          compare(
              Task.c()
                  .input(source)
                  .property(Property.UNREACH_CALL)
                  .dataModel(DataModel.LP64)
                  .build(),
              seed);
    }
    assertThat(violations).isGreaterThan(0);
  }

  /** Returns how many of the runs were violations. */
  private int compare(Task task, int seed) throws Exception {
    CTaskIndex index = (CTaskIndex) Resolver.of(task).index();
    List<Probe> probes = everywhere(index.outline(index.sources().files().get(0)));
    Executable executable =
        new CProgram(index, List.of())
            .build(
                new Instrumentation(
                    Optional.of(Property.UNREACH_CALL),
                    Optional.of(DataModel.LP64),
                    probes,
                    Optional.empty()));
    Random random = new Random(seed);
    int violations = 0;
    for (int run = 0; run < RUNS; run++) {
      List<Integer> values = random.ints(60, 0, 12).boxed().toList();
      Process plain = start(directory.resolve("a.out").toString());
      try (OutputStream in = plain.getOutputStream()) {
        in.write(
            values.stream().map(value -> value + "\n").collect(joining()).getBytes(ISO_8859_1));
      } catch (IOException endedWithoutAValue) {
        // Its output shows all that it did.
      }
      String output = new String(plain.getInputStream().readAllBytes(), ISO_8859_1);
      Trace trace =
          executable.run(
              Script.FREE,
              new Tape(values.stream().map(Input::of).toList(), Input.ZERO),
              Budget.DEFAULT);
      assertWithMessage("seed %s", seed).that(trace.output()).isEqualTo(output);
      assertWithMessage("seed %s: %s", seed, trace.detail())
          .that(trace.ending())
          .isEqualTo(plain.waitFor() == FAILED ? Ending.VIOLATED : Ending.FINISHED);
      if (trace.ending() == Ending.VIOLATED) {
        violations++;
        Verdict verdict = Replay.of(task).withSearch(Duration.ZERO).validate(witnessOf(trace));
        assertWithMessage("seed %s: %s", seed, verdict).that(verdict.isConfirmed()).isTrue();
      }
    }
    return violations;
  }

  private static List<Probe> everywhere(Outline outline) {
    List<Probe> probes = new ArrayList<>();
    add(probes, outline.statements(), Kind.BEFORE, Kind.AFTER);
    add(probes, outline.branches(), Kind.BRANCH);
    add(probes, outline.loops(), Kind.LOOP);
    add(probes, outline.calls(), Kind.ENTER, Kind.RETURN);
    add(probes, outline.functions(), Kind.REQUIRES, Kind.ENSURES);
    return probes;
  }

  private static void add(List<Probe> probes, Constructs<?> constructs, Kind... kinds) {
    for (Construct each : constructs.all()) {
      SourceLine line =
          new SourceLine(each.file(), each.anchor().line(), Optional.of(each.anchor()));
      Stream.of(kinds)
          .forEach(
              kind ->
                  probes.add(
                      new Probe(
                          kind,
                          line,
                          Optional.of(each),
                          List.of(),
                          List.of(),
                          Probe.Role.CONSTRAINTS,
                          Map.of())));
    }
  }

  private static Witness witnessOf(Trace trace) {
    List<Waypoint> waypoints = new ArrayList<>();
    for (Trace.InputCall input : trace.inputs()) {
      SourceLine line = input.line().orElseThrow();
      boolean hidden = input.call().map(Construct.Call::isHidden).orElse(true);
      waypoints.add(
          new Waypoint.FunctionReturn(
              hidden ? Location.of("p.c", line.number()) : at(line),
              new Constraint.Result(input.value().orElseThrow()),
              Action.FOLLOW,
              0));
    }
    waypoints.add(new Waypoint.Target(at(trace.failures().get(0).at().orElseThrow()), 0));
    return new Witness(Metadata.builder(Language.C).build(), waypoints);
  }

  private static Location at(SourceLine line) {
    return Location.of("p.c", line.number(), line.character().orElseThrow().column());
  }

  private Process start(String... command) throws IOException {
    return new ProcessBuilder(command)
        .directory(directory.toFile())
        .redirectErrorStream(true)
        .start();
  }
}
