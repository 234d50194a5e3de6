package io.github.witnesskit.replay.jvm.build;

import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.source.Construct;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * A build with the probes that were asked for.
 *
 * @param unobservable the checks that it does not have, and why
 */
public record ProbedBuild(Build build, List<Probe> probes, Map<Check, String> unobservable) {
  /** Gives a build, and may take long to. */
  public interface Compiling {
    ProbedBuild compiled() throws IOException;
  }

  /** Whether a probe is at a nondet call, and asks only that a run gets there. */
  public static boolean isOfVerifier(Probe probe) {
    return switch (probe.kind()) {
      case UNSEEN_INPUT -> true;
      case ENTER, RETURN -> probe.conditions().isEmpty() && isAtNondetCall(probe);
      default -> false;
    };
  }

  /** Whether the Verifier reports to a probe, so that the copy need not. */
  public static boolean needsNoCode(Probe probe, Build build) {
    return isOfVerifier(probe) && probe.construct().map(build::shows).orElse(true);
  }

  private static boolean isAtNondetCall(Probe probe) {
    return probe.construct().orElseThrow() instanceof Construct.Call call
        && call.nondetType().isPresent();
  }
}
