package io.github.witnesskit.resolve.java;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.InputException;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.java.JavaFacts;
import io.github.witnesskit.source.java.syntax.JavaFile;
import io.github.witnesskit.source.java.syntax.Verifier;
import io.github.witnesskit.source.java.throwing.Hazards;
import io.github.witnesskit.source.java.throwing.Suspect;
import io.github.witnesskit.source.java.throwing.Throwing;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Narrows the code on a frame's line to that which can have led to a throwable. */
final class FrameSuspects {
  private final Throwing throwing;
  private final CallSite frame;
  private final List<Suspect> suspects;

  /** Whether the frame may be in a method that javac generated, which has the line of its type. */
  private final boolean mayBeGenerated;

  FrameSuspects(JavaFacts program, JavaFile file, CallSite frame)
      throws InputException, SourceException {
    this.frame = frame;
    throwing = program.throwing();
    List<Suspect> all = throwing.suspectsOn(file, frame.line());
    if (frame instanceof CallSite.InClass in) {
      Set<Suspect> own =
          new HashSet<>(SiteMethods.narrow(all, suspect -> suspect.statement().method(), in));
      suspects = all.stream().filter(s -> own.contains(s) || mayBeItsReference(s)).toList();
      mayBeGenerated = program.contents(file).startsType(in.line());
    } else {
      suspects = all;
      mayBeGenerated = false;
    }
  }

  /**
   * The suspects that remain. Empty if the frame is in a method that javac generated, such as an
   * enum's {@code valueOf}, which has no source.
   *
   * @param thrown the throwable's binary name, or "" if that is unknown
   * @param callee the frame that this one called, if it is not the innermost
   */
  Optional<List<Suspect>> narrow(String thrown, @Nullable CallSite callee) {
    boolean hasChoice = suspects.stream().map(Suspect::target).distinct().count() > 1;
    if (!hasChoice && !mayBeGenerated) {
      return Optional.of(suspects);
    }
    List<Suspect> fitting = new ArrayList<>();
    List<Suspect> active = new ArrayList<>();
    for (Suspect suspect : suspects) {
      Hazards hazards = throwing.hazardsOf(suspect);
      if (fits(suspect, hazards, thrown, callee)) {
        fitting.add(suspect);
      }
      if (suspect.isThrow() || !hazards.isInert()) {
        active.add(suspect);
      }
    }
    if (!fitting.isEmpty()) {
      return Optional.of(fitting);
    }
    if (!active.isEmpty() && !Throwing.mayBeRaisedAnywhere(thrown)) {
      // The frames or the throwable's name are incomplete.
      return Optional.of(active);
    }
    return mayBeGenerated ? Optional.empty() : Optional.of(suspects);
  }

  private boolean fits(Suspect suspect, Hazards hazards, String thrown, @Nullable CallSite callee) {
    if (mayBeItsReference(suspect)) {
      return true;
    }
    if (callee == null) {
      return mayThrowItself(suspect, hazards, thrown);
    }
    if (!(callee instanceof CallSite.InClass called)) {
      return hazards.mayCall();
    }
    String method = SiteMethods.nameIn(called);
    // No source shows a call of "<clinit>", "access$000" or "lambda$main$0".
    if (method.equals("<clinit>") || method.contains("$")) {
      return true;
    }
    // A tool may list the throwable's constructor, or its own code that threw for an instruction.
    if (called.className().equals(thrown) || called.className().startsWith(SiteLines.SWAT)) {
      return mayThrowItself(suspect, hazards, thrown) || hazards.mayCall();
    }
    if (!method.isEmpty()) {
      return hazards.mayCall(method);
    }
    if (called.className().equals(Verifier.CLASS)) {
      return hazards.mayCallVerifierOrElse();
    }
    return hazards.mayCall();
  }

  private static boolean mayThrowItself(Suspect suspect, Hazards hazards, String thrown) {
    if (thrown.isEmpty()) {
      return false;
    }
    // A tool that has no stack trace names the line of "throw e;".
    if (suspect.rethrows()) {
      return true;
    }
    return hazards.mayRaise(thrown) || !suspect.creationsOf(thrown).isEmpty();
  }

  /** javac turns some method references, such as {@code int[]::new}, into lambdas. */
  private boolean mayBeItsReference(Suspect suspect) {
    if (!(frame instanceof CallSite.InClass in)) {
      return false;
    }
    boolean mayBeLambda = in.method().map(name -> name.startsWith("lambda$")).orElse(true);
    return mayBeLambda && suspect.hasMethodReference();
  }
}
