package io.github.witnesskit.resolve.java;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Value;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Constructs;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.java.outline.Contents;
import io.github.witnesskit.source.java.outline.NondetCall;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The nondet calls of a file, by what a verifier reports of them. */
final class NondetCalls {
  /**
   * What a site can mean.
   *
   * @param indicated what its index or column points at. Only an index in bytecode order can mean
   *     several calls
   * @param line all calls of its line and method
   */
  record AtSite(NondetLine indicated, NondetLine line) {
    /** The indicated calls that return a type, or else all on the line that do. */
    List<Construct.Call> returning(Value.Type type) {
      List<Construct.Call> exact = indicated.returning(type);
      return exact.isEmpty() ? line.returning(type) : exact;
    }

    Set<Value.Type> types() {
      return indicated.size() == 0 ? line.types() : indicated.types();
    }
  }

  private final SourceText text;

  /** In the order of their {@code (}. */
  private final List<NondetCall> calls;

  private final Contents contents;
  private final Map<Integer, NondetLine> opened = new HashMap<>();
  private @Nullable Spans spans;

  NondetCalls(SourceText text, Contents contents) {
    this.text = text;
    this.contents = contents;
    calls = contents.nondetCalls();
    int from = 0;
    while (from < calls.size()) {
      int line = calls.get(from).open().line();
      int to = from + 1;
      while (to < calls.size() && calls.get(to).open().line() == line) {
        to++;
      }
      opened.put(line, new NondetLine(calls.subList(from, to)));
      from = to;
    }
  }

  synchronized AtSite at(CallSite site, SourceLine where) {
    int number = where.number();
    NondetLine whole = opened.get(number);
    // javac reports the line of the "(", but other compilers and verifiers pick another of the
    // call.
    if (whole == null || site instanceof CallSite.InFile) {
      whole = spans().touching(number);
    }
    if (!(site instanceof CallSite.InClass in)) {
      Position character = where.character().orElse(null);
      return new AtSite(character == null ? NondetLine.EMPTY : spans().around(character), whole);
    }
    NondetLine own = whole.within(in);
    return new AtSite(atIndex(in, number, whole, own), own);
  }

  /**
   * What a site's index points at.
   *
   * @param whole the calls of its line
   * @param own those that may be in its method
   */
  private NondetLine atIndex(CallSite.InClass site, int line, NondetLine whole, NondetLine own) {
    int index = site.index().orElse(-1);
    if (index < 0) {
      return NondetLine.EMPTY;
    }
    if (site.count().isPresent()) {
      return own.inBytecodeAt(index, site.count().getAsInt());
    }
    if (index >= whole.size()) {
      return NondetLine.EMPTY;
    }
    if (!site.bytecodeOrder()) {
      return whole.only(index);
    }
    return contents.isIrregular(line) ? NondetLine.EMPTY : own.inBytecodeAt(index);
  }

  private Spans spans() {
    if (spans == null) {
      spans = new Spans();
    }
    return spans;
  }

  /** Finds the calls by any of their characters. */
  private final class Spans {
    private final IdentityHashMap<Construct, NondetCall> details = new IdentityHashMap<>();
    private final Map<Integer, NondetLine> byLine = new HashMap<>();
    private final Constructs<Construct.Call> byRange;

    Spans() {
      for (NondetCall call : calls) {
        details.put(call.call(), call);
      }
      byRange = new Outline(text, calls.stream().map(NondetCall::call).toList()).calls();
    }

    NondetLine touching(int line) {
      return byLine.computeIfAbsent(line, key -> lineOf(byRange.touching(key).stream()));
    }

    NondetLine around(Position character) {
      return lineOf(byRange.innermost(character.offset()).stream());
    }

    private NondetLine lineOf(Stream<Construct.Call> found) {
      return new NondetLine(found.map(call -> requireNonNull(details.get(call))).toList());
    }
  }
}
