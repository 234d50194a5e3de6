package io.github.witnesskit.replay.c;

import io.github.witnesskit.InputException;
import io.github.witnesskit.replay.Verdict;
import io.github.witnesskit.replay.run.Plan;
import io.github.witnesskit.replay.run.Spot;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.source.CIndex;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** C leaves the order of operands open, so the verifier may have chosen another than cc. */
final class OperandOrder {
  private static final String OPEN = "; C leaves the order of operands open";

  private OperandOrder() {}

  /** The verdict on a run that did not confirm its witness, with the benefit of that doubt. */
  static Verdict review(Verdict verdict, Plan plan, Trace trace, CIndex index)
      throws InputException {
    List<Trace.Call> calls = trace.calls();
    int taken = (int) calls.stream().takeWhile(Trace.Call::given).count();
    Spot early = taken < calls.size() ? calls.get(taken).at() : null;
    if (early != null
        && plan.steps().stream().skip(taken + 1L).anyMatch(s -> s.at().accepts(early))) {
      return Verdict.undecided(
          "the call at " + early + " came before that at " + plan.steps().get(taken).at() + OPEN);
    }
    if (verdict.outcome() == Verdict.Outcome.REJECTED && plan.steps().size() > 1) {
      Set<Spot> sequenced = new HashSet<>();
      for (SourceFile file : index.sources().files()) {
        addSequenced(file, index.outline(file), sequenced);
      }
      for (Trace.Call call : calls) {
        if (!sequenced.contains(call.at())) {
          return Verdict.undecided(
              verdict.reason() + OPEN + ", which may affect " + call.describe());
        }
      }
    }
    return verdict;
  }

  /**
   * Adds the nondet calls that are alone in a full expression of main. Any other function could be
   * called twice in one expression.
   */
  private static void addSequenced(SourceFile file, Outline outline, Set<Spot> sequenced) {
    Map<Construct, List<Construct.Call>> byExpression = new HashMap<>();
    for (Construct.Call call : outline.calls().all()) {
      if (call.nondetType().isPresent() && call.scope().function().orElse("").equals("main")) {
        outline
            .fullExpressions()
            .innermost(call.range().start().offset())
            .ifPresent(
                full -> byExpression.computeIfAbsent(full, key -> new ArrayList<>()).add(call));
      }
    }
    for (List<Construct.Call> calls : byExpression.values()) {
      if (calls.size() == 1) {
        sequenced.add(Spot.of(file, calls.get(0).anchor()));
      }
    }
  }
}
