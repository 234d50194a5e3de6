package io.github.witnesskit.smackd;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Violation;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.smackd.SmackTrace.FailsAt;
import io.github.witnesskit.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;

/** Works out where in the program's own code a trace fails. */
final class FailurePlace {
  private final SmackTrace trace;
  private final StepTable steps;
  private final SmackSources sources;
  private final int cut;

  /** The last step in the task's files up to the cut, or -1. */
  private final int place;

  FailurePlace(SmackTrace trace, StepTable steps, SmackSources sources) {
    this.trace = trace;
    this.steps = steps;
    this.sources = sources;
    cut = trace.failingStep().orElse(steps.size() - 1);
    place = lastOwn(cut, index -> true);
  }

  /** The id of the thread that is at the place. */
  int thread() {
    return place < 0 ? StepTable.NO_THREAD : steps.thread(place);
  }

  /** The place, and then how it was reached where that can make the better target. */
  List<CallSite.InDebugInfo> frames(
      Optional<Property> property, Place origin, Diagnostics diagnostics) {
    if (property.filter(p -> p.has(Property.Kind.NO_OVERFLOW)).isPresent() || isOverflow()) {
      diagnostics.note(Code.OVERFLOW, origin, "SMACK does not record which operation overflows");
      return List.of();
    }
    Optional<CallSite.InDebugInfo> stated =
        trace.failsAt().filter(at -> sources.isInTask(at.position().file())).map(this::site);
    if (trace.failingStep().isEmpty() && place >= 0) {
      diagnostics.note(
          Code.UNMARKED_FAILURE,
          origin,
          "the trace does not mark its failing step, so the target may be a call that leads to it");
    }
    boolean onlyStated = trace.failingStep().isEmpty() && stated.isPresent();
    if (place < 0 || onlyStated) {
      return List.copyOf(stated.stream().toList());
    }
    warnOfOtherFile(diagnostics);
    List<CallSite.InDebugInfo> frames =
        new ArrayList<>(List.of(sources.site(steps.position(place))));
    int before = stepBefore(property);
    if (before >= 0) {
      frames.add(sources.site(steps.position(before)));
    }
    return frames;
  }

  /** The step that leads to the place, or -1. */
  private int stepBefore(Optional<Property> property) {
    Set<String> errorFunctions = property.map(Property::errorFunctions).orElse(Set.of());
    if (!errorFunctions.isEmpty()) {
      return lastOwn(
          place,
          index ->
              errorFunctions.stream()
                  .anyMatch(name -> steps.mentions(index, Descriptions.CALL + name)));
    }
    // Where main has several returns, the last step is at its closing brace, after one of them.
    return lastOwn(place, index -> !steps.isAt(index, steps.position(place)));
  }

  /** Refuses a trace that runs through a program's files, and through none of the task's. */
  void refuseAnotherProgram(Place origin) throws InputException {
    String other = trace.failsAt().map(at -> at.position().file()).orElse("");
    if (sources.isInTask(other)) {
      return;
    }
    for (int i = 0; i < steps.size(); i++) {
      if (sources.isInTask(steps.file(i))) {
        return;
      }
      if (!isOfSomeProgram(other)) {
        other = steps.file(i);
      }
    }
    if (isOfSomeProgram(other)) {
      throw new InputException(
          Code.WRONG_PROGRAM,
          origin,
          "the trace runs through " + Printable.excerpt(other) + ", and none of the task's files");
    }
  }

  private boolean isOfSomeProgram(String file) {
    return !file.isEmpty() && !sources.isLibrary(file);
  }

  private void warnOfOtherFile(Diagnostics diagnostics) {
    for (int i = cut; i > place; i--) {
      String file = steps.file(i);
      if (isOfSomeProgram(file) && !sources.isInTask(file)) {
        diagnostics.warning(
            Code.OUTSIDE_TASK,
            Place.of(file, steps.line(i)),
            "the failure is in a file that is not among the task's inputs, so the target is the"
                + " last statement before it");
        return;
      }
    }
  }

  /** The column of Corral's error line is always 1. */
  private CallSite.InDebugInfo site(FailsAt failure) {
    CallSite.InDebugInfo at = sources.site(failure.position());
    boolean errorLine = !failure.description().contains("Done");
    if (errorLine && at.byteColumn().orElse(0) == 1) {
      return CallSite.inDebugInfo(at.file(), at.line(), 0);
    }
    return at;
  }

  /** The last fitting step of the failing thread in the task's files, up to an index; or -1. */
  private int lastOwn(int from, IntPredicate fits) {
    for (int i = from; i >= trace.lastExecution(); i--) {
      if (mayBeOfFailingThread(i) && isInTask(i) && fits.test(i)) {
        return i;
      }
    }
    return -1;
  }

  private boolean mayBeOfFailingThread(int step) {
    return trace.failingStep().isEmpty() || steps.thread(step) == steps.thread(cut);
  }

  private boolean isInTask(int step) {
    return steps.line(step) > 0 && sources.isInTask(steps.file(step));
  }

  /** The violation, with as much as the trace tells of the violated part of memory safety. */
  Violation classified(Violation violation, Optional<Property> property) {
    Property.Kind part = namedPart().orElse(null);
    if (part != null && property.isPresent() && property.get().has(part)) {
      return violation.violating(part);
    }
    return isInvalidAccess(property) ? violation.asInvalidAccess() : violation;
  }

  /** Some dialects name the check that fails, by its attribute or in words. The newest does not. */
  private Optional<Property.Kind> namedPart() {
    if (names("{:valid_deref}", "invalid pointer dereference")) {
      return Optional.of(Property.Kind.VALID_DEREF);
    }
    if (names("{:valid_free}", "invalid memory deallocation")) {
      return Optional.of(Property.Kind.VALID_FREE);
    }
    if (names("{:valid_memtrack}", "memory leak")) {
      return Optional.of(Property.Kind.VALID_MEMTRACK);
    }
    return Optional.empty();
  }

  private boolean names(String attribute, String words) {
    boolean inFailingStep = trace.failingStep().isPresent() && steps.mentions(cut, attribute);
    return inFailingStep
        || trace.failsAt().filter(at -> at.description().contains(words)).isPresent();
  }

  /** SMACK checks for leaks in its own library, and each dereference and free where it stands. */
  private boolean isInvalidAccess(Optional<Property> property) {
    if (property.filter(known -> known.has(Property.Kind.VALID_DEREF)).isEmpty()) {
      return false;
    }
    FailsAt failure = trace.failsAt().orElse(null);
    if (failure == null || !sources.isInTask(failure.position().file())) {
      return false;
    }
    boolean checksLeak = cut >= 0 && steps.mentions(cut, "{:valid_memtrack}");
    return !checksLeak && !failure.description().contains("leak");
  }

  private boolean isOverflow() {
    for (int i = Math.max(place + 1, trace.lastExecution()); i <= cut; i++) {
      if (steps.mentions(i, "{:overflow}")) {
        return true;
      }
    }
    // The check that fails is the last procedure to get an argument.
    for (int i = cut; i > place && i >= trace.lastExecution(); i--) {
      if (steps.mentions(i, ":arg:")) {
        return steps.mentions(i, "__SMACK_check_overflow");
      }
    }
    return trace.failsAt().filter(at -> at.description().equals("integer overflow")).isPresent();
  }
}
