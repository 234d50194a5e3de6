package io.github.witnesskit.viewer.listing;

import io.github.witnesskit.text.Printable;
import io.github.witnesskit.viewer.steps.SourceSpot;
import io.github.witnesskit.viewer.steps.Timeline;
import io.github.witnesskit.viewer.steps.Timeline.Heading;
import io.github.witnesskit.viewer.steps.ViewStep;
import io.github.witnesskit.viewer.steps.ViewStep.StepKind;
import io.github.witnesskit.viewer.steps.ViewStep.StepMode;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Prints a view for a terminal: the violation, then each step with its line and a caret.
 *
 * <pre>{@code
 * step 1: Main.java:4:34 in Main.main
 *   4 |     int n = Verifier.nondetInt();
 *     |             ~~~~~~~~~~~~~~~~~~~^ returns 7
 * }</pre>
 */
public final class Listing {
  /** Whether a terminal's escape codes are printed. */
  public enum Paint {
    PLAIN,
    COLOUR
  }

  /** How much is listed. */
  public enum Extent {
    /** Leaves out internal steps, folds loops, and shortens long texts and stacks. */
    BRIEF,
    ALL
  }

  private static final String BOLD = "1";
  private static final String DIM = "2";
  private static final String RED = "1;31";
  private static final String GREEN = "1;32";
  private static final String BLUE = "34";

  private static final int FIRST_ROUNDS = 2;
  private static final int MAX_FRAMES = 12;
  private static final int MAX_TEXT = 400;

  private final Timeline timeline;
  private final PrintWriter out;
  private final boolean colour;
  private final boolean all;
  private final List<ViewStep> steps = new ArrayList<>();
  private final List<String> numbers = new ArrayList<>();
  private final boolean threaded;
  private final int gutter;

  public Listing(Timeline timeline, PrintWriter out, Paint paint, Extent extent) {
    this.timeline = timeline;
    this.out = out;
    colour = paint == Paint.COLOUR;
    all = extent == Extent.ALL;
    List<String> labels = timeline.numbers();
    for (int i = 0; i < labels.size(); i++) {
      if (all || !timeline.steps().get(i).internal()) {
        steps.add(timeline.steps().get(i));
        numbers.add(labels.get(i));
      }
    }
    threaded = steps.stream().anyMatch(step -> step.frame().thread() != 0);
    int lastLine = steps.stream().mapToInt(step -> step.spot().place.line()).max().orElse(0);
    gutter = Integer.toString(lastLine).length() + 2;
  }

  public void print() {
    printHead();
    int next = 0;
    while (next < steps.size()) {
      Optional<Repeats> run = all ? Optional.empty() : Repeats.at(steps, next);
      if (run.isPresent()) {
        next = printFolded(next, run.get());
      } else {
        next = printSteps(next, next + 1);
      }
    }
  }

  private void printHead() {
    Heading heading = timeline.heading();
    String style =
        switch (heading) {
          case VIOLATION -> RED;
          case PASSED -> GREEN;
          case RUN, CORRECTNESS, REPLAY -> BOLD;
        };
    out.println(paint(style, heading.label) + paint(BOLD, ": " + safe(timeline.summary())));
    for (ViewStep step : steps) {
      if (step.fails() && !step.spot().isNowhere()) {
        out.println(margin("", "-->") + where(step));
        printSource(step.spot(), RED, "");
      }
    }
    timeline.departure().ifPresent(this::printDeparture);
    // A single frame would only repeat the place of the failure.
    if (timeline.stack().size() > 1) {
      printStack(timeline.stack());
    }
    timeline.facts().forEach(fact -> printFact(fact.name(), fact.text()));
  }

  private void printDeparture(Timeline.Departure departure) {
    List<ViewStep> every = timeline.steps();
    for (ViewStep step : every.subList(departure.step(), every.size())) {
      out.println(margin("", "-->") + where(step));
      printSource(step.spot(), RED, label(step));
    }
  }

  private void printStack(List<Timeline.StackFrame> stack) {
    int shown = all ? stack.size() : Math.min(stack.size(), MAX_FRAMES);
    for (Timeline.StackFrame frame : stack.subList(0, shown)) {
      printFact("at", (frame.function() + " (" + frame.spot().place + ")").strip());
    }
    if (shown < stack.size()) {
      printFact("at", (stack.size() - shown) + " more frames; ListingOption.ALL lists them");
    }
  }

  private void printFact(String name, String text) {
    out.println(margin("", "=") + paint(BOLD, name + ": ") + safe(text));
  }

  /** Prints the first rounds of a run and its last, and returns the index after it. */
  private int printFolded(int start, Repeats run) {
    int first = printSteps(start, start + FIRST_ROUNDS * run.period());
    int last = start + (run.rounds() - 1) * run.period();
    String what =
        run.period() == 1
            ? " more steps at this place"
            : " more rounds of these " + run.period() + " steps";
    out.println();
    out.println(
        paint(
            DIM, "... " + (last - first) / run.period() + what + "; ListingOption.ALL lists them"));
    return printSteps(last, last + run.period());
  }

  private int printSteps(int from, int to) {
    for (int i = from; i < to; i++) {
      ViewStep step = steps.get(i);

      String noun = step.kind() == StepKind.CLAIM ? "claim " : "step ";
      out.println();
      out.println(paint(BOLD, noun + numbers.get(i) + ":") + " " + where(step));
      printSource(step.spot(), styleOf(step), label(step));
    }
    return to;
  }

  private static String styleOf(ViewStep step) {
    if (step.fails()) {
      return RED;
    }
    boolean givesValue = step.mode() == StepMode.PLAIN && !step.value().isEmpty();
    return givesValue ? GREEN : BLUE;
  }

  private String where(ViewStep step) {
    ViewStep.StepFrame frame = step.frame();
    String function = frame.function().isEmpty() ? "" : " in " + safe(frame.function());
    String thread = " (" + ViewStep.threadName(frame.thread()) + ")";
    String place = step.spot().isNowhere() ? "no place given" : step.spot().place.toString();
    return safe(place) + paint(DIM, function + (threaded ? thread : ""));
  }

  private String label(ViewStep step) {
    return safe(step.sentence(step.phraseAtSource()));
  }

  private void printSource(SourceSpot spot, String style, String label) {
    if (spot.text != null) {
      Excerpt excerpt = Excerpt.of(spot, spot.text);
      out.println(margin(Integer.toString(spot.place.line()), "|") + excerpt.line());
      String marks = (excerpt.marks() + " " + label).stripTrailing();
      out.println(margin("", "|") + " ".repeat(excerpt.indent()) + paint(style, marks));
    } else if (!label.isEmpty()) {
      out.println(margin("", "=") + paint(style, label));
    }
  }

  /** A line number and a sign, aligned so that the text after them starts in one column. */
  private String margin(String number, String sign) {
    String text = number + " " + sign;
    return paint(BLUE, " ".repeat(Math.max(gutter + 2 - text.length(), 0)) + text) + " ";
  }

  private String safe(String text) {
    if (all || text.length() <= MAX_TEXT) {
      return Printable.escape(text);
    }
    return Printable.escape(text.substring(0, MAX_TEXT) + "...");
  }

  private String paint(String style, String text) {
    if (!colour || text.isEmpty()) {
      return text;
    }
    return "\033[" + style + "m" + text + "\033[0m";
  }
}
