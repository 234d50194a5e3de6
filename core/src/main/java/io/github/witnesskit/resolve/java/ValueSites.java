package io.github.witnesskit.resolve.java;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.java.JavaFacts;
import io.github.witnesskit.source.java.syntax.JavaFile;
import io.github.witnesskit.task.Candidates;
import io.github.witnesskit.task.TypedValues;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the nondet calls that can have returned a value at a site. Safe for several threads. */
public final class ValueSites {
  private final JavaFacts program;
  private final SiteLines sites;
  private final Map<JavaFile, NondetCalls> byFile = new ConcurrentHashMap<>();

  public ValueSites(JavaFacts program, SiteLines sites) {
    this.program = program;
    this.sites = sites;
  }

  /**
   * The calls that fit a value and its site.
   *
   * @throws InputException if Java has no such value, or the task no such line
   */
  public Candidates<Construct.Call> returning(Value value, CallSite site, Diagnostics diagnostics)
      throws InputException, SourceException {
    Value.Type type = value.type();
    if (type.descriptor().isEmpty()) {
      throw new InputException(Code.BAD_VALUE, site.place(), "Java has no " + type);
    }
    if (type == Value.Type.STRING && value.text().orElse("").length() > Limits.VALUE_CHARS) {
      throw Limits.exceeded(site.place(), "the String", Limits.VALUE_CHARS, "characters");
    }
    JavaFile file = sites.fileOf(site, diagnostics);
    SourceLine line = SiteLines.lineOf(file, site);
    if (!sites.parses(file, diagnostics)) {
      return new Candidates<>(line, List.of());
    }
    NondetCalls.AtSite at = callsOf(file).at(site, line);
    boolean pointsAtCall = !at.indicated().returning(type).isEmpty();
    if (!pointsAtCall
        && program.mayGetThroughReference(TypedValues.indexTypeOf(type), file, line.number())) {
      // In "supplier.getAsInt() + Verifier.nondetInt()", the first call may have given it.
      return new Candidates<>(line, List.of());
    }
    return new Candidates<>(line, at.returning(type));
  }

  /** The types that the nondet call at a site may return. */
  public Collection<Value.Type> typesAt(CallSite site, Diagnostics diagnostics)
      throws InputException, SourceException {
    JavaFile file = sites.fileOf(site, diagnostics);
    return callsOf(file).at(site, SiteLines.lineOf(file, site)).types();
  }

  private NondetCalls callsOf(JavaFile file) throws InputException, SourceException {
    NondetCalls calls = byFile.get(file);
    if (calls == null) {
      calls = new NondetCalls(file.source().text(), program.contents(file));
      byFile.put(file, calls);
    }
    return calls;
  }
}
