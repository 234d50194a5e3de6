package io.github.witnesskit.viewer.steps;

import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.smackd.Item;
import io.github.witnesskit.viewer.steps.ViewStep.StepKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes a step of each item of a trace, and keeps in sight what a debugger would stop at. The rest
 * is internal: SMACK's library, and the many positions within one line.
 */
final class TraceSteps {
  private final List<ViewStep> steps;
  private final TracePlaces places;
  private final Optional<DataModel> dataModel;
  private final Map<Integer, CallStack> stacks = new HashMap<>();
  private final Set<String> globals = new HashSet<>();

  /** For each thread, the index of its latest step that is not internal. */
  private final Map<Integer, Integer> latest = new HashMap<>();

  private int forks;

  /** The latest input as the trace spells it. */
  private String spelledInput = "";

  TraceSteps(List<ViewStep> steps, TracePlaces places, Optional<DataModel> dataModel) {
    this.steps = steps;
    this.places = places;
    this.dataModel = dataModel;
  }

  /** The innermost open call of a thread. */
  ViewStep.StepFrame frame(int thread) {
    return stack(thread).top().frame;
  }

  /** The index of a thread's latest step in the program, or -1. */
  int latest(int thread) {
    return latest.getOrDefault(thread, -1);
  }

  /**
   * Adds an entry of the trace.
   *
   * @param own whether its position is the program's, and not the library's
   */
  void add(int thread, SourceSpot spot, boolean own, List<Item> items) {
    if (items.isEmpty()) {
      add(new ViewStep(StepKind.PASS, spot, frame(thread), "", ""), own && spot.place.line() > 0);
    }
    for (Item item : items) {
      add(item, stack(thread), spot, own && !item.isInternal());
    }
  }

  private void add(Item item, CallStack stack, SourceSpot spot, boolean own) {
    ViewStep.StepFrame frame = stack.top().frame;
    if (item instanceof Item.Call call) {
      call(call.function(), stack, spot, own);
    } else if (item instanceof Item.Return back) {
      boolean seen = stack.leave(back.function()).map(call -> call.isOwn).orElse(false);
      String text = "return from " + back.function() + "()";
      add(new ViewStep(StepKind.RETURN, spot, stack.top().frame, text, ""), own && seen);
    } else if (item instanceof Item.Input input) {
      hideCallOf(input, spot, frame);
      spelledInput = input.value();
      add(new ViewStep(StepKind.INPUT, spot, frame, input.function() + "()", valueOf(input)), own);
    } else if (item instanceof Item.Assignment assignment) {
      assign(assignment, stack.top(), spot, own);
    } else if (item instanceof Item.Fork fork) {
      fork(fork, spot, frame, own);
    } else if (item instanceof Item.Entry entry) {
      stack.begin(entry.function());
      addHidden(spot, stack.top().frame, "enter " + entry.function() + "()");
    } else if (item instanceof Item.Failure failure) {
      addHidden(spot, frame, "fails: " + failure.detail());
    } else {
      addHidden(spot, frame, ((Item.Other) item).text());
    }
  }

  /** Adds a step. Of neighbours on one line, one that only passes it says nothing new. */
  void add(ViewStep step, boolean own) {
    if (!own) {
      steps.add(step.hidden());
      return;
    }
    int thread = step.frame().thread();
    int index = latest(thread);
    boolean sameLine = index >= 0 && areOnOneLine(steps.get(index), step);
    if (sameLine && step.kind() == StepKind.PASS) {
      steps.add(step.hidden());
      return;
    }
    if (sameLine && steps.get(index).kind() == StepKind.PASS) {
      steps.set(index, steps.get(index).hidden());
    }
    stack(thread).top().isOwn = true;
    latest.put(thread, steps.size());
    steps.add(step);
  }

  private static boolean areOnOneLine(ViewStep one, ViewStep other) {
    return one.frame().call() == other.frame().call() && one.spot().isOnLineOf(other.spot());
  }

  private void addHidden(SourceSpot spot, ViewStep.StepFrame frame, String text) {
    steps.add(new ViewStep(StepKind.PASS, spot, frame, text, "").hidden());
  }

  private void call(String function, CallStack stack, SourceSpot spot, boolean own) {
    ViewStep.StepFrame frame = stack.top().frame;
    boolean callback = own && stack.top().isLibrary() && steps.get(frame.call()).internal();
    if (callback) {
      add(
          new ViewStep(StepKind.ENTER, spot, frame.named(function), "enter " + function + "()", ""),
          own);
    } else {
      add(new ViewStep(StepKind.CALL, spot, frame, "call " + function + "()", ""), own);
    }
    stack.enter(function, steps.size() - 1);
  }

  /** The step of an input stands for the call too. */
  private void hideCallOf(Item.Input input, SourceSpot spot, ViewStep.StepFrame frame) {
    int index = latest(frame.thread());
    if (index < 0) {
      return;
    }
    ViewStep call = steps.get(index);
    if (call.spot() == spot && call.text().equals("call " + input.function() + "()")) {
      steps.set(index, call.hidden());
    }
  }

  /** The value in its C type; as SMACK spelled it if that depends on an unknown data model. */
  private String valueOf(Item.Input input) {
    Optional<String> narrow = input.typed(dataModel.orElse(DataModel.ILP32)).flatMap(Value::text);
    Optional<String> wide = input.typed(dataModel.orElse(DataModel.LP64)).flatMap(Value::text);
    return narrow.equals(wide) ? wide.orElse(input.value()) : input.value();
  }

  /** A variable that just takes an input joins that input's step. */
  private void assign(
      Item.Assignment assignment, CallStack.OpenCall call, SourceSpot spot, boolean own) {
    ViewStep.StepVariable variable = variable(assignment, call, spot, own);
    int last = steps.size() - 1;
    boolean takesInput =
        last >= 0
            && isUnassignedInput(steps.get(last), spot, call.frame.thread())
            && assignment.value().equals(spelledInput);
    if (takesInput) {
      steps.set(last, steps.get(last).setting(variable));
    } else {
      String text = assignment.variable() + " =";
      add(
          new ViewStep(StepKind.ASSIGN, spot, call.frame, text, assignment.value())
              .setting(variable),
          own);
    }
  }

  private static boolean isUnassignedInput(ViewStep step, SourceSpot spot, int thread) {
    return step.kind() == StepKind.INPUT
        && step.spot() == spot
        && step.frame().thread() == thread
        && step.variable() == null;
  }

  /** A trace does not say which names are global, but it sets those before the program starts. */
  private ViewStep.@Nullable StepVariable variable(
      Item.Assignment assignment, CallStack.OpenCall call, SourceSpot spot, boolean own) {
    String name = assignment.variable();
    boolean beforeProgram = !own && call.frame.call() < 0 && latest.isEmpty();
    if (assignment.parameterOf().isPresent()) {
      if (own) {
        call.parameters.add(name);
      }
    } else if (call.frame.function().endsWith("static_init") || beforeProgram) {
      globals.add(name);
      return new ViewStep.StepVariable(name, true);
    }
    // SMACK 2.8 leaves out calls of its own procedures, whose variables would seem the caller's.
    if (!own && !call.isLibrary()) {
      return null;
    }
    if (!own || !globals.contains(name)) {
      return new ViewStep.StepVariable(name, false);
    }
    boolean isHidden = call.parameters.contains(name) || places.hasLocal(name, spot);
    return new ViewStep.StepVariable(name, !isHidden);
  }

  /** The fork is in SMACK's pthread.c, and shows at the program's call that is still open. */
  private void fork(Item.Fork fork, SourceSpot spot, ViewStep.StepFrame frame, boolean own) {
    String child = Integer.toString(++forks);
    int index = latest(frame.thread());
    if (!own && index >= 0 && index == frame.call()) {
      ViewStep call = steps.get(index);
      steps.set(
          index,
          new ViewStep(StepKind.FORK, call.spot(), call.frame(), frame.function() + "()", child));
      addHidden(spot, frame, "fork " + fork.function() + "()");
    } else {
      add(
          new ViewStep(StepKind.FORK, spot, frame, "fork of " + fork.function() + "()", child),
          true);
    }
  }

  private CallStack stack(int thread) {
    return stacks.computeIfAbsent(thread, CallStack::new);
  }
}
