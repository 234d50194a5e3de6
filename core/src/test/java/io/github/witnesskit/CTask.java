package io.github.witnesskit;

import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.testing.Scratch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A C task of one file, a.c, whose first line declares SV-COMP's functions. N is a nondet call. */
final class CTask {
  private static final String HEADER =
      "int __VERIFIER_nondet_int(void); void reach_error(void); int f(int); int g;"
          + " int pthread_create(void *, void *, void *(*)(void *), void *);\n";

  final List<Diagnostic> diagnostics = new ArrayList<>();
  private final Path directory;
  private Property property = Property.UNREACH_CALL;

  CTask(Path directory, String source) {
    this.directory = directory;
    Scratch.write(
        directory, "a.c", HEADER + source.replaceAll("\\bN\\b", "__VERIFIER_nondet_int()"));
  }

  CTask of(Property other) {
    property = other;
    return this;
  }

  Task task() {
    return Task.c()
        .baseDirectory(directory)
        .input(Path.of("a.c"))
        .property(property)
        .dataModel(DataModel.LP64)
        .build();
  }

  Witnesses witnesses() {
    return Witnesses.of(task()).onDiagnostic(diagnostics::add);
  }

  Invariants invariants() {
    return Invariants.of(task()).onDiagnostic(diagnostics::add);
  }

  List<Code> codes() {
    return diagnostics.stream().map(Diagnostic::kind).toList();
  }

  static CallSite at(int line, int column) {
    return CallSite.inFile("a.c", line, column);
  }

  static CallSite on(int line) {
    return CallSite.inFile("a.c", line);
  }

  /** Each waypoint in a few words, such as {@code avoid 3:5 true @1}. */
  static List<String> describe(Witness witness) {
    return witness.waypoints().stream()
        .map(waypoint -> describe(waypoint, witness.metadata().language()))
        .toList();
  }

  static String describe(Location at) {
    return at.line() + (at.column().isPresent() ? ":" + at.column().getAsInt() : "");
  }

  private static String describe(Waypoint waypoint, Language language) {
    String what = waypoint instanceof Waypoint.Visit ? "visit" : "target";
    if (waypoint instanceof Waypoint.FunctionReturn call) {
      what = call.constraint().text(language);
    } else if (waypoint instanceof Waypoint.Assumption assumption) {
      what = assumption.constraint().text(language);
    } else if (waypoint instanceof Waypoint.Branching way) {
      what = way.branch();
    } else if (waypoint instanceof Waypoint.FunctionEnter enter) {
      what = enter.fork().map(fork -> "fork " + fork.thread()).orElse("enter");
    }
    return (waypoint.action() == Action.FOLLOW
            ? ""
            : waypoint.action().name().toLowerCase(Locale.ROOT) + " ")
        + describe(waypoint.location())
        + " "
        + what
        + (waypoint.thread() == 0 ? "" : " @" + waypoint.thread());
  }
}
