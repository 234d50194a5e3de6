package io.github.witnesskit.replay.c.expansion;

import io.github.witnesskit.InputException;
import io.github.witnesskit.replay.c.expansion.Marks.Mark;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Constructs;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.c.read.CCall;
import io.github.witnesskit.source.c.read.Unit;
import io.github.witnesskit.task.TaskSources;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Leads from the offsets of a preprocessed text back to the task, by the marks that it had. */
final class Origins {
  private record Marked(
      SourceFile file,
      SourceText text,
      Outline outline,
      NavigableMap<Integer, Construct.Call> macros) {}

  /** The calls of nested macros that the marks do not tell apart. */
  final Set<Construct> ambiguous = new HashSet<>();

  private final NavigableMap<Integer, List<Mark>> marks;
  private final List<Marked> sources = new ArrayList<>();
  private final Outline expanded;

  Origins(Marks marks, Outline expanded, CTaskIndex index) throws InputException {
    this.marks = marks.marks;
    this.expanded = expanded;
    for (SourceFile file : index.sources().files()) {
      Unit unit = index.unit(file);
      this.sources.add(
          new Marked(file, TaskSources.textOf(file), unit.outline(), Marks.outermostMacros(unit)));
    }
  }

  /** The construct of a kind whose anchor has become the token at an offset. */
  Optional<Construct> anchored(int offset, Function<Outline, Constructs<?>> kind) {
    return allAnchored(offset, kind).stream().findFirst();
  }

  /** All such, the outermost first: {@code ONCE(x++;);} has two statements, and may become one. */
  List<Construct> allAnchored(int offset, Function<Outline, Constructs<?>> kind) {
    List<Construct> found = new ArrayList<>(1);
    for (Mark mark : marks.getOrDefault(offset, List.of())) {
      Marked source = sources.get(mark.file());
      Position at = source.text.position(mark.offset());
      kind.apply(source.outline).at(at.line(), at.column()).ifPresent(found::add);
    }
    return found;
  }

  Optional<Construct> function(int body) {
    return marks.getOrDefault(body, List.of()).stream()
        .flatMap(
            mark ->
                sources.get(mark.file()).outline.functions().innermost(mark.offset()).stream()
                    .filter(function -> function.body().start().offset() == mark.offset()))
        .map(Construct.class::cast)
        .findFirst();
  }

  /**
   * The character that has become the token at an offset, or else the start of the macro that has
   * made the token. Empty in a function that is not the task's.
   */
  Optional<SourceLine> place(int offset) {
    List<Mark> own = marks.get(offset);
    if (own != null) {
      Mark innermost = own.get(own.size() - 1);
      return Optional.of(line(innermost, innermost.offset()));
    }
    return latest(offset).map(mark -> line(mark, startOfMacroAround(mark)));
  }

  /** The mark's own offset, if it is in no macro. */
  private int startOfMacroAround(Mark mark) {
    Map.Entry<Integer, Construct.Call> use =
        sources.get(mark.file()).macros.floorEntry(mark.offset());
    if (use != null && mark.offset() < use.getValue().endOffset()) {
      return use.getKey();
    }
    return mark.offset();
  }

  /** The call of the task that has become this one. */
  Optional<Construct> call(Construct.Call call) {
    for (Mark mark : marks.getOrDefault(call.startOffset(), List.of())) {
      List<Construct.Call> written =
          starting(sources.get(mark.file()).outline, mark.offset(), call.callee());
      List<Construct.Call> made = starting(expanded, call.startOffset(), call.callee());
      if (written.size() == made.size()) {
        return Optional.of(written.get(made.indexOf(call)));
      }
    }
    return latest(call.startOffset()).flatMap(mark -> macroThatCalls(call.callee(), mark));
  }

  /** The use of a macro around a mark that makes such a call, if just one does. */
  private Optional<Construct> macroThatCalls(Optional<String> callee, Mark mark) {
    List<Construct> macros = new ArrayList<>();
    for (Construct.Call around : sources.get(mark.file()).outline.calls().around(mark.offset())) {
      if (!CCall.isWrittenOut(around) && around.callee().equals(callee)) {
        macros.add(around);
      }
    }
    if (macros.size() > 1) {
      ambiguous.addAll(macros);
      return Optional.empty();
    }
    return macros.stream().findFirst();
  }

  /** Several calls through pointers can start together, as in {@code (*f)(1)(2)}. */
  private static List<Construct.Call> starting(
      Outline outline, int offset, Optional<String> callee) {
    List<Construct.Call> calls = new ArrayList<>(1);
    for (Construct.Call call : outline.calls().around(offset)) {
      if (call.startOffset() == offset
          && CCall.isWrittenOut(call)
          && call.callee().equals(callee)) {
        calls.add(call);
      }
    }
    return calls;
  }

  /** The last mark up to an offset, within the same function. */
  private Optional<Mark> latest(int offset) {
    Map.Entry<Integer, List<Mark>> latest = marks.floorEntry(offset);
    int body =
        expanded.functions().innermost(offset).map(f -> f.body().start().offset()).orElse(offset);
    if (latest == null || latest.getKey() < body) {
      return Optional.empty();
    }
    return Optional.of(latest.getValue().get(latest.getValue().size() - 1));
  }

  private SourceLine line(Mark mark, int offset) {
    Marked source = sources.get(mark.file());
    Position at = source.text.position(offset);
    return new SourceLine(source.file, at.line(), Optional.of(at));
  }
}
