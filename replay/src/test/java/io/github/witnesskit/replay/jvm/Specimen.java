package io.github.witnesskit.replay.jvm;

import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Task;
import io.github.witnesskit.expression.Expressions;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Input;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.replay.run.Script.Guard;
import io.github.witnesskit.replay.run.Script.Join;
import io.github.witnesskit.replay.run.Script.Segment;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Failure;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.resolve.java.JavaTaskIndex;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.expression.PureExpression;
import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A program of one file, with ways to run it under replay and without. */
final class Specimen {
  private static final String VERIFIER =
      """
      package org.sosy_lab.sv_benchmarks;
      public class Verifier {
        public static java.util.Iterator<Integer> values;
        public static int nondetInt() { return values.hasNext() ? values.next() : 0; }
      }""";

  final Task task;
  final SourceFile file;
  final JavaProgram program;
  private final JavaTaskIndex index;
  private final Path directory;
  private final String source;

  Specimen(Path directory, String source) throws IOException {
    this.directory = directory;
    this.source = source;
    task =
        Task.java()
            .baseDirectory(directory)
            .input(Scratch.write(directory, "Main.java", source).getFileName())
            .build();
    index = (JavaTaskIndex) Resolver.of(task).index();
    file = index.sources().files().get(0);
    program = new JavaProgram(index, List.of());
  }

  /** A class Main whose members start on line 2. */
  static Specimen members(Path directory, String members) throws IOException {
    return new Specimen(
        directory,
        "import org.sosy_lab.sv_benchmarks.*; import java.util.*; import java.util.function.*;"
            + (" public class Main {\n" + members + "\n}\n"));
  }

  /** A method main whose statements start on line 3. */
  static Specimen main(Path directory, String body) throws IOException {
    return members(
        directory, "public static void main(String[] a) throws Exception {\n" + body + "\n}");
  }

  static Tape tape(int... values) {
    return new Tape(IntStream.of(values).mapToObj(Input::of).toList(), Input.ZERO);
  }

  static Probe probe(Probe.Kind kind, Construct construct, String... conditions)
      throws IOException {
    List<PureExpression> parsed = new ArrayList<>();
    for (String condition : conditions) {
      parsed.add(Expressions.parse(condition, Task.Language.JAVA));
    }
    SourceLine line = new SourceLine(construct.file(), construct.anchor().line(), Optional.empty());
    return new Probe(
        kind, line, Optional.of(construct), parsed, List.of(), Probe.Role.CONSTRAINTS, Map.of());
  }

  /** The line and column of a failure. */
  static String place(Failure failure) {
    return failure
        .at()
        .flatMap(SourceLine::character)
        .map(at -> at.line() + ":" + at.column())
        .orElse("unknown");
  }

  Outline outline() throws IOException {
    return index.outline(file);
  }

  Executable build(List<Probe> probes) throws IOException {
    return program.build(
        new Instrumentation(Optional.empty(), Optional.empty(), probes, Optional.empty()));
  }

  Trace run(int... values) throws IOException {
    return build(List.of()).run(Script.FREE, tape(values), Budget.DEFAULT);
  }

  /** Each kind of probe at each construct that can have it, with one condition that holds. */
  List<Probe> allProbes() throws IOException {
    List<Probe> probes = new ArrayList<>();
    for (Construct.Statement each : outline().statements().all()) {
      if (each.form() != Construct.Statement.Form.BLOCK) {
        probes.add(probe(Probe.Kind.BEFORE, each, "true"));
      }
      if (each.form() == Construct.Statement.Form.DECLARATION
          || each.form() == Construct.Statement.Form.EXPRESSION) {
        probes.add(probe(Probe.Kind.AFTER, each, "true"));
      }
    }
    addAll(probes, outline().calls().all(), Probe.Kind.ENTER, Probe.Kind.RETURN);
    addAll(probes, outline().branches().all(), Probe.Kind.BRANCH);
    addAll(probes, outline().loops().all(), Probe.Kind.LOOP);
    addAll(probes, outline().functions().all(), Probe.Kind.REQUIRES, Probe.Kind.ENSURES);
    return probes;
  }

  /** A script that claims each condition that a build can check. */
  static Script claiming(List<Probe> probes, Executable executable) {
    List<Check> claims = new ArrayList<>();
    for (int probe = 0; probe < probes.size(); probe++) {
      for (int i = 0; i < probes.get(probe).conditions().size(); i++) {
        if (!executable.unobservable().containsKey(new Check(probe, Check.ALWAYS))
            && !executable.unobservable().containsKey(new Check(probe, i))) {
          claims.add(new Check(probe, i));
        }
      }
    }
    return new Script(Script.FREE.segments(), claims, List.of());
  }

  static Guard guard(int probe, int condition, @Nullable String way) {
    return new Guard(
        List.of(new Check(probe, condition)),
        Guard.ANY_THREAD,
        Optional.ofNullable(way),
        0,
        false,
        Join.NEVER);
  }

  static Script following(Guard... guards) {
    List<Segment> segments = new ArrayList<>();
    for (Guard guard : guards) {
      segments.add(new Segment(List.of(), Optional.of(guard), List.of()));
    }
    segments.addAll(Script.FREE.segments());
    return new Script(segments, List.of(), List.of());
  }

  /** Compiles the program as it is, with a Verifier of the test's own. */
  Path compilePlainly() {
    Path classes = directory.resolve("plain");
    Programs.javac(
        "-d",
        classes,
        Scratch.write(classes, "Main.java", source),
        Scratch.write(classes, "Verifier.java", VERIFIER));
    return classes;
  }

  /** What the main of a plain build throws. */
  static Throwable thrownBy(Path classes, int... values) throws Exception {
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()}, null)) {
      loader.setDefaultAssertionStatus(true);
      loader
          .loadClass("org.sosy_lab.sv_benchmarks.Verifier")
          .getField("values")
          .set(null, IntStream.of(values).iterator());
      Method main = loader.loadClass("Main").getMethod("main", String[].class);
      return assertThrows(
              InvocationTargetException.class, () -> main.invoke(null, (Object) new String[0]))
          .getCause();
    }
  }

  private static void addAll(
      List<Probe> probes, List<? extends Construct> constructs, Probe.Kind... kinds)
      throws IOException {
    for (Construct construct : constructs) {
      for (Probe.Kind kind : kinds) {
        probes.add(probe(kind, construct, "true"));
      }
    }
  }
}
