package io.github.witnesskit.replay.jvm.build;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.replay.jvm.child.Wire;
import io.github.witnesskit.replay.jvm.compile.Javac;
import io.github.witnesskit.replay.jvm.compile.TaskClass;
import io.github.witnesskit.replay.jvm.copy.Copy;
import io.github.witnesskit.replay.jvm.copy.NeededFiles;
import io.github.witnesskit.replay.jvm.copy.ProgramDraft;
import io.github.witnesskit.replay.jvm.purity.OpenUses;
import io.github.witnesskit.replay.jvm.purity.Purity;
import io.github.witnesskit.resolve.java.JavaTaskIndex;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A compiled copy of a program, and what the child's numbers stand for. */
public final class Build {
  private final ProgramDraft draft;
  private final List<TaskClass> classes;
  private final Purity purity;

  /** The nondet calls. The index of one is its site. */
  private final List<Construct.Call> calls = new ArrayList<>();

  private final List<List<Integer>> callsOnRows = new ArrayList<>();
  private final Map<SourceFile, Integer> fileNumbers = new HashMap<>();

  private final List<List<Copy.Row>> rows = new ArrayList<>();
  private final Map<String, Integer> classFiles = new HashMap<>();
  private final Map<Construct, Integer> callNumbers = new HashMap<>();

  Build(
      JavaTaskIndex index,
      ProgramDraft draft,
      List<Copy> copies,
      List<TaskClass> classes,
      Map<String, String> openUses) {
    this.draft = draft;
    this.classes = classes;
    classes.forEach(compiled -> classFiles.put(compiled.name(), compiled.file()));
    purity = new Purity(draft, classes, openUses);
    for (Copy copy : copies) {
      SourceFile file = draft.file(rows.size());
      fileNumbers.put(file, rows.size());
      List<Integer> sites = new ArrayList<>();
      for (Copy.Row row : copy.rows()) {
        sites.add(row.call() < 0 ? Wire.NONE : number(index, file, row.call()));
      }
      rows.add(copy.rows());
      callsOnRows.add(sites);
    }
  }

  /**
   * Compiles a program without probes: in the JDK's own language level or else as Java 8, and lean
   * if a method has no room for more.
   *
   * @throws InputException with the first error of the first attempt that parses
   */
  public static Build of(JavaTaskIndex index, NeededFiles.Selection selection) throws IOException {
    InputException first = null;
    for (Javac.Level level : Javac.Level.values()) {
      try {
        ProgramDraft draft = ProgramDraft.of(index, selection, level);
        try {
          return of(index, draft);
        } catch (InputException maybeTooLarge) {
          return leanOrExplained(index, draft);
        }
      } catch (InputException e) {
        if (first == null) {
          first = e;
        }
      }
    }
    throw requireNonNull(first);
  }

  /** An error in the copy may speak of replay's code, so that of the original comes first. */
  private static Build leanOrExplained(JavaTaskIndex index, ProgramDraft draft) throws IOException {
    try {
      return of(index, draft.leaner());
    } catch (InputException ofTheCopy) {
      draft.requireOriginalsToCompile();
      throw ofTheCopy;
    }
  }

  private static Build of(JavaTaskIndex index, ProgramDraft draft) throws IOException {
    List<Copy> copies = draft.copies(Map.of());
    try (Javac javac = draft.parse(copies)) {
      Map<String, String> openUses = javac.analyze() ? OpenUses.in(javac) : Map.of();
      List<TaskClass> classes = javac.generate().orElse(null);
      if (classes != null) {
        return new Build(index, draft, copies, classes, openUses);
      }
      Javac.Problem problem = javac.problems().get(0);
      Place place = Place.of(draft.file(0).name());
      if (problem.file() >= 0) {
        int line = copies.get(problem.file()).ownLineAt(problem.offset());
        place = Place.of(draft.file(problem.file()).name(), line);
      }
      throw new InputException(
          Code.NOT_COMPILED,
          place,
          "compiles, but not with replay's additions: " + problem.message());
    }
  }

  public ProgramDraft draft() {
    return draft;
  }

  public List<TaskClass> classes() {
    return classes;
  }

  public Purity purity() {
    return purity;
  }

  /** The number of a file; empty if the program does not need it. */
  Optional<Integer> numberOf(SourceFile file) {
    return Optional.ofNullable(fileNumbers.get(file));
  }

  /** For each line of a file's copy, the site of its nondet call or {@link Wire#NONE}. */
  public List<Integer> callsOnRows(int file) {
    return callsOnRows.get(file);
  }

  /** The lines of a file's copy. */
  public List<Copy.Row> rows(int file) {
    return rows.get(file);
  }

  /** The number of a class's source; negative if it is not the task's. */
  public int fileOf(String className) {
    return classFiles.getOrDefault(className, Javac.OWN_FILE);
  }

  /** Whether the Verifier can tell a nondet call by its line. */
  boolean shows(Construct call) {
    return callNumbers.containsKey(call);
  }

  /** The site of a nondet call, or of a line for the calls that the index does not show. */
  public Optional<Long> siteOf(SourceLine line, Optional<? extends Construct> call) {
    if (call.isPresent()) {
      return Optional.ofNullable(callNumbers.get(call.get())).map(Integer::longValue);
    }
    return numberOf(line.file()).map(file -> Wire.siteOf(file, line.number()));
  }

  public Optional<Construct.Call> callAt(long site) {
    return site < 0 ? Optional.empty() : Optional.of(calls.get((int) site));
  }

  public Optional<SourceLine> lineAt(long site) {
    if (site == Wire.NO_SITE) {
      return Optional.empty();
    }
    Construct.Call call = callAt(site).orElse(null);
    if (call != null) {
      return Optional.of(new SourceLine(call.file(), call.anchor().line(), Optional.empty()));
    }
    SourceFile file = draft.file(Wire.fileOf(site));
    return Optional.of(new SourceLine(file, Wire.lineOf(site), Optional.empty()));
  }

  /** Gives the nondet call that ends at an offset its site, if the index shows that call. */
  private int number(JavaTaskIndex index, SourceFile file, int end) {
    Construct.Call call;
    try {
      call = index.outline(file).calls().innermost(end - 1).orElse(null);
    } catch (InputException onlyTheCompilerParsesIt) {
      return Wire.NONE;
    }
    if (call == null || call.nondetType().isEmpty() || call.range().end().offset() != end) {
      return Wire.NONE;
    }
    if (callNumbers.putIfAbsent(call, calls.size()) == null) {
      calls.add(call);
    }
    return requireNonNull(callNumbers.get(call));
  }
}
