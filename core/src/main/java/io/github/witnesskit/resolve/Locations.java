package io.github.witnesskit.resolve;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Context;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Constructs;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Range;
import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.SourceIndex;
import io.github.witnesskit.source.SourceLine;

/** Turns constructs into locations, with all the context that is known. */
public final class Locations {
  private Locations() {}

  public static Location of(Construct construct) {
    return of(construct, Context.NONE);
  }

  /**
   * The anchor of a construct, or just its line if a macro hides it.
   *
   * @param reported the verifier's own names for a Java class and method, which count, as only they
   *     tell anonymous classes and lambdas
   */
  public static Location of(Construct construct, Context reported) {
    Position anchor = construct.anchor();
    String file = construct.file().name();
    Location at =
        isHidden(construct)
            ? Location.of(file, anchor.line())
            : Location.of(file, anchor.line(), anchor.column());
    return at.with(context(construct, reported));
  }

  /** Notes if the first line of a branch or statement would not tell it from another. */
  public static Location marked(Location at, Construct construct, SourceIndex index)
      throws InputException {
    int line = startLine(construct);
    boolean shares = false;
    if (construct instanceof Construct.Branch branch) {
      Constructs<Construct.Branch> all = index.outline(construct.file()).branches();
      shares =
          !branch.isOneTest()
              || all.on(line).size() > 1
              || Pointing.branchesTesting(all, line).size() > 1;
    }
    return shares ? at.with(at.context().sharingLine()) : at;
  }

  /** The first character of a construct, where a target stands even if that is a call. */
  public static Location startOf(Construct construct) {
    Position start = construct.range().start();
    return Location.of(construct.file().name(), start.line(), start.column())
        .with(context(construct, Context.NONE).calling(null));
  }

  public static Location withoutColumn(Location at) {
    return Location.of(at.file(), at.line()).with(at.context());
  }

  /** A line on which the source shows no construct. */
  public static Location ofLine(SourceLine line, Context reported) {
    return Location.of(line.file().name(), line.number())
        .with(reported.startingAt(line.file().relativeName(), line.number()));
  }

  /** The class and method that a site names. */
  public static Context reported(CallSite site) {
    return site instanceof CallSite.InClass in
        ? Context.NONE.inClass(in.className()).inFunction(in.method().orElse(null))
        : Context.NONE;
  }

  public static boolean isHidden(Construct construct) {
    return construct instanceof Construct.Call call && call.isHidden();
  }

  /** The line on which its first operation starts. A branch's is that of its condition. */
  public static int startLine(Construct construct) {
    Range range =
        construct instanceof Construct.Branch branch
            ? branch.condition().orElse(branch.range())
            : construct.range();
    return range.start().line();
  }

  private static Context context(Construct construct, Context reported) {
    Scope scope = construct.scope();
    boolean named = reported.className().isPresent();
    String function = scope.function().orElse("");
    String method = named ? reported.function().orElse(function) : function;
    String descriptor =
        reported.descriptor().orElse(method.equals(function) ? scope.descriptor().orElse("") : "");
    return Context.NONE
        .startingAt(construct.file().relativeName(), startLine(construct))
        .calling(construct instanceof Construct.Call call ? call.callee().orElse(null) : null)
        .inClass((named ? reported.className() : scope.className()).orElse(null))
        .inFunction(method + descriptor);
  }
}
