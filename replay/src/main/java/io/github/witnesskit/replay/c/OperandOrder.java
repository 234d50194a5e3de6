package io.github.witnesskit.replay.c;

import io.github.witnesskit.InputException;
import io.github.witnesskit.replay.Verdict;
import io.github.witnesskit.replay.run.Plan;
import io.github.witnesskit.replay.run.Spot;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.source.CCall;
import io.github.witnesskit.source.COutline;
import io.github.witnesskit.source.CSources;
import io.github.witnesskit.source.SourceFile;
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
  static Verdict review(Verdict verdict, Plan plan, Trace trace, CSources sources)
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
      for (SourceFile file : sources.sources().files()) {
        addSequenced(file, sources.file(file).outline(), sequenced);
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
  private static void addSequenced(SourceFile file, COutline outline, Set<Spot> sequenced) {
    List<CCall> calls = outline.calls().stream().filter(CCall::isNondet).toList();
    Map<Integer, Integer> perUnit = new HashMap<>();
    calls.forEach(call -> perUnit.merge(outline.unitAt(call.start().offset()), 1, Integer::sum));
    for (CCall call : calls) {
      int start = call.start().offset();
      if (perUnit.getOrDefault(outline.unitAt(start), 0) == 1
          && outline.functionAt(start).filter(f -> f.name().equals("main")).isPresent()) {
        sequenced.add(Spot.of(file, call.end()));
      }
    }
  }
}
