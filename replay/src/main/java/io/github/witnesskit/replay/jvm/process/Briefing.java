package io.github.witnesskit.replay.jvm.process;

import io.github.witnesskit.replay.jvm.build.Build;
import io.github.witnesskit.replay.jvm.build.ProbedBuild;
import io.github.witnesskit.replay.jvm.child.Wire;
import io.github.witnesskit.replay.jvm.compile.TaskClass;
import io.github.witnesskit.replay.jvm.copy.Copy;
import io.github.witnesskit.replay.jvm.copy.ThrowSite;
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
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Writes what the child reads: its {@code ProgramImage}, its {@code Route}, and tapes. */
final class Briefing {
  private final List<Probe> probes;
  private final Build build;
  private final DataOutput out;

  Briefing(ProbedBuild program, DataOutput out) {
    this.out = out;
    build = program.build();
    probes = program.probes();
  }

  void image(JvmGoal goal) throws IOException {
    out.writeUTF(build.draft().mainClass());
    out.writeInt(goal.violations().size());
    for (String violation : goal.violations()) {
      out.writeUTF(violation);
    }
    out.writeInt(build.classes().size());
    for (TaskClass compiled : build.classes()) {
      byte[] bytes = compiled.bytes();
      out.writeUTF(compiled.name());
      out.writeInt(compiled.file());
      out.writeBoolean(compiled.hasInitialiser());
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

  void route(Script script) throws IOException {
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

  void tape(Tape tape, Duration limit) throws IOException {
    out.writeLong(Math.max(TimeUnit.MILLISECONDS.convert(limit), 1));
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

      write(value.value());
    }
  }

  private void write(Guard guard) throws IOException {
    out.writeInt(2 * guard.checks().size());
    for (Check check : guard.checks()) {
      out.writeInt(check.probe());
      out.writeInt(check.condition());
    }

    Wire.writeText(guard.way().orElse(null), out);

    out.writeBoolean(guard.waits());
    out.writeBoolean(guard.joins());
  }

  private void write(Input input) throws IOException {
    out.writeLong(input.bits());
    out.writeChar(input.character());
    out.writeDouble(input.real());
    Wire.writeText(input.text(), out);
  }

  /** For each site: the probe before, the probe after, and whether the Verifier passes that one. */
  private void writeInputProbes() throws IOException {
    Map<Long, List<Integer>> sites = new HashMap<>();
    for (int i = 0; i < this.probes.size(); i++) {
      Probe probe = this.probes.get(i);
      boolean isFree = ProbedBuild.needsNoCode(probe, build);
      Long site = build.siteOf(probe.line(), probe.construct()).orElse(null);
      if (site != null && (isFree || probe.kind() == Probe.Kind.RETURN)) {
        List<Integer> probes =
            sites.computeIfAbsent(site, unused -> Arrays.asList(Wire.NONE, Wire.NONE, 0));
        if (probe.kind() == Probe.Kind.ENTER) {
          probes.set(0, i);
        } else {
          probes.set(1, i);
          probes.set(2, isFree ? 1 : 0);
        }
      }
    }
    out.writeInt(sites.size());
    for (Map.Entry<Long, List<Integer>> site : sites.entrySet()) {
      out.writeLong(site.getKey());
      Wire.writeInts(site.getValue(), out);
    }
  }

  /** Of all violations, only a failed assertion need not end the run. */
  private List<Integer> assertionsIn(List<Construct> targets) {
    List<Integer> found = new ArrayList<>();
    List<ThrowSite> sites = build.draft().sites();
    for (int i = 0; i < sites.size(); i++) {
      ThrowSite site = sites.get(i);
      boolean isTarget = targets.isEmpty();
      for (Construct target : targets) {
        int start = target.range().start().offset();
        isTarget |=
            target.file().equals(site.file())
                && (start == site.statement() || start == site.expression());
      }
      if (isTarget) {
        found.add(i);
      }
    }
    return found;
  }
}
