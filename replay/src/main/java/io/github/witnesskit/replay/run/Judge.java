package io.github.witnesskit.replay.run;

import io.github.witnesskit.replay.Verdict;
import io.github.witnesskit.replay.run.Trace.Call;
import io.github.witnesskit.replay.run.Trace.Failure;
import java.util.List;

/** Compares a run with the witness that it followed. */
public final class Judge {
  private Judge() {}

  public static Verdict verdict(Plan plan, Trace trace) {
    int steps = plan.steps().size();
    List<Failure> complete = trace.failures().stream().filter(f -> f.steps() == steps).toList();
    for (Failure failure : complete) {
      if (failure.at() == null ? plan.targets().isEmpty() : plan.aimsAt(failure.at())) {
        return confirmed(failure);
      }
    }
    for (Failure failure : complete) {
      Spot at = failure.at();
      if (at == null || (at.column() == 0 && plan.targets().stream().anyMatch(at::accepts))) {
        return Verdict.undecided("replay cannot tell the statement of " + failure.describe());
      }
    }
    String course = course(plan, trace);
    for (Call call : trace.calls()) {
      if (!call.given()) {
        return Verdict.undecided(
            "the witness leaves " + call.describe() + " open, and with a default value " + course);
      }
    }
    return trace.isCutShort() ? Verdict.undecided(course) : Verdict.rejected(course);
  }

  private static Verdict confirmed(Failure failure) {
    int open = failure.calls() - failure.steps();
    return new Verdict(
        Verdict.Outcome.CONFIRMED,
        failure.describe()
            + " after "
            + count(failure.steps(), "value")
            + (open == 0 ? "" : " and " + count(open, "default value")));
  }

  /** Where the run went, in place of the target. */
  private static String course(Plan plan, Trace trace) {
    List<Failure> failures = trace.failures();
    Failure last = failures.isEmpty() ? null : failures.get(failures.size() - 1);
    boolean failed = last != null && !trace.isCutShort();
    String ending = last != null && failed ? "the run led to " + last.describe() : trace.ending();
    int taken = last != null && failed ? last.steps() : trace.steps();
    if (taken < plan.steps().size()) {
      return ending
          + ", before value "
          + (taken + 1)
          + " was read at "
          + plan.steps().get(taken).at();
    }
    return failed ? ending + ", but the target is " + plan.targets().get(0) : ending;
  }

  public static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
