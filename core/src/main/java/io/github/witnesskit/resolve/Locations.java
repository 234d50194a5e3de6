package io.github.witnesskit.resolve;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.format.Context;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Constructs;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.task.TaskIndex;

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
    Context context = context(construct, reported);
    if (isHidden(construct)) {
      return Location.of(file, anchor.line()).with(context);
    }
    return Location.of(file, anchor.line(), anchor.column()).with(context);
  }

  /** Notes if the first line of a branch would not tell it from another. */
  public static Location marked(Location at, Construct construct, TaskIndex index)
      throws InputException {
    if (construct instanceof Construct.Branch branch && sharesLine(branch, index)) {
      return at.with(at.context().sharingLine());
    }
    return at;
  }

  /** The line of {@code if (a && b)} has two tests, and so has that of {@code if (a) if (b)}. */
  private static boolean sharesLine(Construct.Branch branch, TaskIndex index)
      throws InputException {
    if (!branch.isOneTest()) {
      return true;
    }
    int line = startLine(branch);
    Constructs<Construct.Branch> all = index.outline(branch.file()).branches();
    return all.withHeadOn(line).stream().anyMatch(other -> isOtherTest(other, branch, line));
  }

  private static boolean isOtherTest(Construct.Branch other, Construct.Branch branch, int line) {
    return !other.equals(branch) && Pointing.testsOn(other, line);
  }

  /** The first character of a construct, where a target stands even if that is a call. */
  public static Location startOf(Construct construct) {
    Position start = construct.range().start();
    return Location.of(construct.file().name(), start.line(), start.column())
        .with(context(construct, Context.NONE).calling(null));
  }

  /** The anchor of a construct without any context, also if a macro hides it. */
  public static Location anchorOf(Construct construct) {
    Position anchor = construct.anchor();
    return Location.of(construct.file().name(), anchor.line(), anchor.column());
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
    if (site instanceof CallSite.InClass in) {
      return Context.NONE.inClass(in.className()).inFunction(in.method().orElse(null));
    }
    return Context.NONE;
  }

  public static boolean isHidden(Construct construct) {
    return construct instanceof Construct.Call call && call.isHidden();
  }

  /** The line on which its first operation starts. A branch's is that of its condition. */
  public static int startLine(Construct construct) {
    if (construct instanceof Construct.Branch branch) {
      return branch.condition().orElse(branch.range()).start().line();
    }
    return construct.range().start().line();
  }

  private static Context context(Construct construct, Context reported) {
    Scope scope = construct.scope();
    Context context =
        Context.NONE
            .startingAt(construct.file().relativeName(), startLine(construct))
            .inClass(reported.className().or(scope::className).orElse(null))
            .inFunction(function(scope, reported));
    if (construct instanceof Construct.Call call) {
      return context.calling(call.callee().orElse(null));
    }
    return context;
  }

  /** The function's name, and in Java its descriptor if that is known, as in {@code twice(I)I}. */
  private static String function(Scope scope, Context reported) {
    String inSource = scope.function().orElse("");
    String name = inSource;
    if (reported.className().isPresent()) {
      name = reported.function().orElse(inSource);
    }
    if (reported.descriptor().isPresent()) {
      return name + reported.descriptor().get();
    }
    if (name.equals(inSource)) {
      return name + scope.descriptor().orElse("");
    }
    return name; // Such as lambda$main$0, whose descriptor the source does not show.
  }
}
