package io.github.witnesskit.replay.c;

import io.github.witnesskit.InputException;
import io.github.witnesskit.replay.child.Script.Site;
import io.github.witnesskit.replay.run.Edits;
import io.github.witnesskit.source.CIndex;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Copies C sources so that each call of a nondet function or {@code reach_error} tells its place.
 * Lines are kept. A preprocessed source can include nothing, so each insertion declares what it
 * uses.
 */
final class CInstrumenter {
  /** A statement expression, since a compiler may interleave the operands of a comma. */
  private static final String ENTER =
      "({int __witnesskit_enter(int);void __witnesskit_leave(int*);"
          + "int __witnesskit __attribute__((cleanup(__witnesskit_leave)))=__witnesskit_enter(";

  private static final String ERROR = "{void __witnesskit_error(void);__witnesskit_error();}";

  private final boolean macros;
  private final List<Site> sites = new ArrayList<>();

  /** Whether to wrap the macros that hide a call. That breaks one that is no expression. */
  CInstrumenter(boolean macros) {
    this.macros = macros;
  }

  /** The places; the copies count them from 1. */
  List<Site> sites() {
    return sites;
  }

  String copy(SourceFile file, Outline outline, int number) throws InputException {
    Edits edits = new Edits(file.text().content());
    for (Construct.Function function : outline.functions().all()) {
      if (function.name().equals(CIndex.REACH_ERROR)) {
        edits.insert(function.body().start().offset() + 1, ERROR);
      }
    }
    // A macro that makes several calls is wrapped once, and for a nondet call if it has one.
    Map<Integer, Construct.Call> wrapped = new TreeMap<>();
    for (Construct.Call call : outline.calls().all()) {
      if (call.nondetType().isPresent()) {
        wrapped.put(call.range().start().offset(), call);
      } else if (call.callee().orElse("").equals(CIndex.REACH_ERROR)) {
        wrapped.putIfAbsent(call.range().start().offset(), call);
      }
    }
    for (Construct.Call call : wrapped.values()) {
      if (macros || !call.isHidden()) {
        boolean nondet = call.nondetType().isPresent();
        Position start = call.range().start();
        int column = !nondet ? start.column() : call.isHidden() ? 0 : call.anchor().column();
        sites.add(new Site(number, start.line(), call.anchor().line(), column));
        edits.insert(
            start.offset(), ENTER + sites.size() + ");" + (nondet || call.isHidden() ? "" : ERROR));
        edits.insert(call.range().end().offset(), ";})");
      }
    }
    return edits.apply();
  }
}
