package io.github.witnesskit.replay.jvm.process;

import io.github.witnesskit.replay.jvm.build.Build;
import io.github.witnesskit.replay.jvm.build.ProbedBuild;
import io.github.witnesskit.replay.jvm.child.Wire;
import io.github.witnesskit.replay.jvm.compile.TaskClass;
import io.github.witnesskit.replay.jvm.copy.Copy;
import io.github.witnesskit.replay.jvm.copy.ThrowSite;
import io.github.witnesskit.replay.jvm.meter.MeteredProgram;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Input;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.replay.run.Script.Given;
import io.github.witnesskit.replay.run.Script.Guard;
import io.github.witnesskit.replay.run.Script.Segment;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.source.Construct;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Writes what the child reads: its {@code ProgramImage}, its {@code ChildScript}, and tapes. */
final class Briefing {
  /** No run gets that far, and the child's count cannot overflow. */
  private static final long MOST_STEPS = Long.MAX_VALUE / 2;

  private final List<Probe> probes;
  private final Build build;
  private final DataOutput out;

  Briefing(ProbedBuild program, DataOutput out) {
    this.out = out;
    build = program.build();
    probes = program.probes();
  }

  /** Writes the classes as they were compiled, or else as a search needs them. */
  void image(JvmGoal goal, @Nullable MeteredProgram metered) throws IOException {
    out.writeUTF(build.draft().mainClass());
    out.writeBoolean(metered != null && metered.canShareThread());
    out.writeInt(build.draft().classPath().size());
    for (Path entry : build.draft().classPath()) {
      out.writeUTF(entry.toUri().toString());
    }
    out.writeInt(goal.violations().size());
    for (String violation : goal.violations()) {
      out.writeUTF(violation);
    }
    out.writeInt(build.classes().size());
    for (TaskClass compiled : build.classes()) {
      byte[] bytes = metered == null ? compiled.bytes() : metered.bytesOf(compiled);
      out.writeUTF(compiled.name());
      out.writeInt(compiled.file());
      out.writeBoolean(compiled.hasInitialiser());
      Wire.State state = metered == null ? Wire.State.LASTING : metered.stateOf(compiled);
      out.writeUTF(state.name());
      out.writeInt(bytes.length);
      out.write(bytes);
    }
    int files = build.draft().surveys().size();
    out.writeInt(files);
    for (int file = 0; file < files; file++) {
      Wire.writeInts(build.rows(file).stream().map(Copy.Row::own).toList(), out);
      Wire.writeInts(build.callsOnRows(file), out);
    }
  }

  void script(Script script) throws IOException {
    out.writeInt(probes.size());
    out.writeInt(script.segments().size());
    for (Segment segment : script.segments()) {
      write(segment);
    }
    Map<Integer, List<Integer>> claims = new HashMap<>();
    for (Check claim : script.claims()) {
      claims.computeIfAbsent(claim.probe(), probe -> new ArrayList<>()).add(claim.condition());
    }
    out.writeInt(claims.size());
    for (Map.Entry<Integer, List<Integer>> claim : claims.entrySet()) {
      out.writeInt(claim.getKey());
      Wire.writeInts(claim.getValue(), out);
    }
    writeInputProbes();
    Wire.writeInts(assertionsIn(script.targets()), out);
    out.writeInt(Budget.OPEN_INPUTS);
  }

  void tape(Tape tape, Duration limit, long steps) throws IOException {
    out.writeLong(Math.max(TimeUnit.MILLISECONDS.convert(limit), 1));
    out.writeLong(Math.min(steps, MOST_STEPS));
    out.writeInt(tape.inputs().size());
    for (Input input : tape.inputs()) {
      write(input);
    }
    write(tape.rest());
  }

  private void write(Segment segment) throws IOException {
    out.writeInt(segment.avoid().size());
    for (Guard guard : segment.avoid()) {
      write(guard);
    }
    out.writeBoolean(segment.follow().isPresent());
    if (segment.follow().isPresent()) {
      write(segment.follow().get());
    }
    List<Given> given = new ArrayList<>(segment.given());
    given.removeIf(value -> build.siteOf(value.line(), value.call()).isEmpty());
    out.writeInt(given.size());
    for (Given value : given) {
      out.writeLong(build.siteOf(value.line(), value.call()).orElseThrow());

      out.writeInt(value.thread());
      write(value.value());
    }
  }

  private void write(Guard guard) throws IOException {
    Wire.writeInts(guard.checks().stream().map(Check::probe).toList(), out);
    Wire.writeInts(guard.checks().stream().map(Check::condition).toList(), out);

    Wire.writeText(guard.way().orElse(null), out);

    out.writeBoolean(guard.waits());
    out.writeUTF(guard.join().name());
    out.writeInt(guard.thread());
    out.writeInt(guard.starts());
  }

  private void write(Input input) throws IOException {
    out.writeLong(input.bits());
    out.writeChar(input.character());
    out.writeDouble(input.real());
    Wire.writeText(input.text(), out);
  }

  /** For each nondet call, the probes before and after it that the Verifier visits. */
  private void writeInputProbes() throws IOException {
    Map<Long, Integer> before = new HashMap<>();
    Map<Long, Integer> after = new HashMap<>();
    for (int number = 0; number < probes.size(); number++) {
      Probe probe = probes.get(number);
      Long site = build.siteOf(probe.line(), probe.construct()).orElse(null);
      if (site == null) {
        continue;
      }
      if (ProbedBuild.needsNoCode(probe, build)) {
        Map<Long, Integer> side = probe.kind() == Probe.Kind.ENTER ? before : after;
        side.put(site, number);
      } else if (probe.kind() == Probe.Kind.RETURN) {
        // The copy visits this one itself.
        after.put(site, Wire.NONE);
      }
    }
    Set<Long> sites = new HashSet<>(before.keySet());
    sites.addAll(after.keySet());
    out.writeInt(sites.size());
    for (long site : sites) {
      out.writeLong(site);
      out.writeInt(before.getOrDefault(site, Wire.NONE));
      out.writeInt(after.getOrDefault(site, Wire.NONE));
    }
  }

  /** Of all violations, only a failed assertion need not end the run. */
  private List<Integer> assertionsIn(List<Construct> targets) {
    List<Integer> found = new ArrayList<>();
    List<ThrowSite> sites = build.draft().sites();
    for (int i = 0; i < sites.size(); i++) {
      ThrowSite site = sites.get(i);
      if (targets.isEmpty() || targets.stream().anyMatch(target -> isAt(target, site))) {
        found.add(i);
      }
    }
    return found;
  }

  private static boolean isAt(Construct target, ThrowSite site) {
    int start = target.range().start().offset();
    boolean startsThere = start == site.statement() || start == site.expression();
    return startsThere && target.file().equals(site.file());
  }
}
