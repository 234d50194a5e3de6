package io.github.witnesskit.source.java;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Violation;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceLine;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the statements that a frame's line can stand for. */
final class JavaTargets {
  private final JavaContents contents;
  private final JavaTree tree;
  private final SourceLine line;

  JavaTargets(JavaFile file, SourceLine line) throws InputException {
    contents = file.contents();
    tree = file.tree();
    this.line = line;
  }

  /**
   * The statements that can be the target. Empty if the frame is in a method that javac generated,
   * such as an enum's {@code valueOf}, which has no source.
   *
   * @param callee the frame that this one called, if it is not the innermost
   */
  Optional<List<Construct>> find(Violation violation, CallSite frame, @Nullable CallSite callee) {
    List<Suspect> suspects = atColumn();
    if (suspects.isEmpty()) {
      suspects = onLine();
    }
    List<Predicate<Suspect>> clues = clues(violation, callee);
    if (frame instanceof CallSite.InClass in) {
      suspects = JvmMethod.narrow(suspects, s -> s.statement().method(), in);
      if (contents.startsType(in.line())
          && suspects.stream().noneMatch(s -> clues.stream().anyMatch(clue -> clue.test(s)))) {
        return Optional.empty();
      }
    }
    return Optional.of(
        narrow(suspects, clues).stream().<Construct>map(Suspect::statement).toList());
  }

  /** The innermost statement around the frame's column. */
  private List<Suspect> atColumn() {
    Optional<Position> at = line.character();
    return at.isEmpty()
        ? List.of()
        : Suspect.among(contents.outline().statements().around(at.get().offset()), tree)
            .limit(1)
            .toList();
  }

  /** The statements that have code of their own on the line. */
  private List<Suspect> onLine() {
    int number = line.number();
    List<Suspect> touching =
        Suspect.among(contents.outline().statements().touching(number), tree).toList();
    List<Suspect> own = touching.stream().filter(s -> s.lines().contains(number)).toList();
    if (!own.isEmpty()) {
      return own;
    }
    // A line with only an operator on it belongs to the statement whose parts surround it.
    return touching.stream()
        .filter(s -> number < Collections.max(s.lines()))
        .reduce((outer, inner) -> inner)
        .stream()
        .toList();
  }

  /** What marks the violating statement, the most telling first. */
  private static List<Predicate<Suspect>> clues(Violation violation, @Nullable CallSite callee) {
    if (violation.throwable().isEmpty()) {
      return List.of(s -> !s.raises().isEmpty() || !s.calls().isEmpty());
    }
    String thrown = violation.throwable().get(0);
    String name =
        thrown
            .substring(Math.max(thrown.lastIndexOf('.'), thrown.lastIndexOf('$')) + 1)
            .replaceFirst("^\\d+", "");
    Predicate<Suspect> raises = s -> s.raises().contains(name);
    Predicate<Suspect> calls = s -> !s.calls().isEmpty();
    if (!(callee instanceof CallSite.InClass called) || called.className().equals(thrown)) {
      return List.of(raises, Suspect::isThrow, calls);
    }
    // The throwable came out of a call, unless the verifier's runtime threw it for an instruction.
    String method = called.method().orElse("").split("\\(", 2)[0];
    Predicate<Suspect> callsIt = s -> s.calls().contains(method);
    if (called.className().startsWith("java.")) {
      return List.of(callsIt, calls);
    }
    return name.equals("AssertionError")
        ? List.of(callsIt, raises, calls)
        : List.of(callsIt, raises.or(calls));
  }

  /** The statements that meet the first clue that any meets, or all of them. */
  private static List<Suspect> narrow(List<Suspect> suspects, List<Predicate<Suspect>> clues) {
    for (Predicate<Suspect> clue : clues) {
      List<Suspect> matching = suspects.stream().filter(clue).toList();
      if (!matching.isEmpty()) {
        return matching;
      }
    }
    return suspects;
  }
}
