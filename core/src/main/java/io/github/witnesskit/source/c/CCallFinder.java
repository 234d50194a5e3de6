package io.github.witnesskit.source.c;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Constructs;
import io.github.witnesskit.source.SourceLine;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the calls that a reported place on one line can mean. */
final class CCallFinder {
  private final SourceLine line;
  private final Constructs<Construct.Call> calls;
  private final CUnit unit;

  CCallFinder(SourceLine line, CUnit unit) {
    this.line = line;
    this.unit = unit;
    calls = unit.outline().calls();
  }

  /**
   * The nondet calls at the character.
   *
   * @param compiled whether a compiler gave the place. It puts all that a macro expands to at its
   *     name, and so the calls in its arguments
   */
  List<Construct.Call> nondetCallsAt(boolean compiled) {
    return nondet(at(compiled));
  }

  /** For a character with no nondet call: what may be a macro there, or the calls on the line. */
  List<Construct.Call> nondetCallsNear(boolean compiled) {
    Construct.Call macro = compiled ? possibleMacro() : null;
    return macro == null ? nondet(calls.touching(line.number())) : List.of(macro);
  }

  /** The calls that can have started a thread: those of a known starter, or else the one there. */
  List<Construct.Call> forks() {
    List<Construct.Call> starters = starters(at(true));
    if (!starters.isEmpty()) {
      return starters;
    }
    Construct.Call named = named();
    if (named != null) {
      return List.of(named);
    }
    starters = starters(calls.touching(line.number()));
    return starters.isEmpty()
        ? line.character().flatMap(at -> calls.innermost(at.offset())).stream().toList()
        : starters;
  }

  /** The call or macro that starts at the character. */
  Construct.@Nullable Call named() {
    Construct.Call macro = possibleMacro();
    if (macro != null || line.character().isEmpty()) {
      return macro;
    }
    int at = line.character().get().offset();
    Construct.Call call = calls.innermost(at).orElse(null);
    return call != null && call.range().start().offset() == at ? call : null;
  }

  private Construct.@Nullable Call possibleMacro() {
    return line.character().isEmpty()
        ? null
        : unit.possibleMacros().get(line.character().get().offset());
  }

  /** The calls around the character, and if asked those within the call or macro that it starts. */
  private List<Construct.Call> at(boolean within) {
    if (line.character().isEmpty()) {
      return List.of();
    }
    int at = line.character().get().offset();
    List<Construct.Call> found = new ArrayList<>();
    List<Construct.Call> around = calls.around(at);
    Construct.Call named = within ? named() : null;
    for (int i = around.size() - 1; i >= 0; i--) {
      if (named == null || around.get(i).range().start().offset() < at) {
        found.add(around.get(i));
      }
    }
    if (named != null) {
      found.addAll(calls.startingIn(named.range()));
    }
    return found;
  }

  private static List<Construct.Call> nondet(List<Construct.Call> calls) {
    List<Construct.Call> found = new ArrayList<>(1);
    for (Construct.Call call : calls) {
      if (call.nondetType().isPresent()) {
        found.add(call);
      }
    }
    return found;
  }

  private static List<Construct.Call> starters(List<Construct.Call> calls) {
    return calls.stream().filter(Construct.Call::startsThread).toList();
  }
}
