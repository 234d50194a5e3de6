package io.github.witnesskit.viewer;

import io.github.witnesskit.io.Printable;
import io.github.witnesskit.viewer.Timeline.Heading;
import io.github.witnesskit.viewer.ViewStep.StepKind;
import io.github.witnesskit.viewer.ViewStep.StepMode;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Prints a view for a terminal: the violation, then each step with its line and a caret. */
final class Listing {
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

  /**
   * Prepares a listing.
   *
   * @param all whether to list internal steps too, and to fold and shorten nothing
   */
  Listing(Timeline timeline, PrintWriter out, boolean colour, boolean all) {
    this.timeline = timeline;
    this.out = out;
    this.colour = colour;
    this.all = all;
    List<String> labels = timeline.numbers();
    for (int i = 0; i < labels.size(); i++) {
      if (all || !timeline.steps.get(i).internal()) {
        steps.add(timeline.steps.get(i));
        numbers.add(labels.get(i));
      }
    }
    threaded = steps.stream().anyMatch(step -> step.frame().thread() != 0);
    int lastLine = steps.stream().mapToInt(step -> step.spot().place.line()).max().orElse(0);
    gutter = Integer.toString(lastLine).length() + 2;
  }

  void print() {
    printHead();
    int next = 0;
    while (next < steps.size()) {
      Optional<Repeats> run = all ? Optional.empty() : Repeats.at(steps, next);
      next = run.isPresent() ? printFolded(next, run.get()) : printSteps(next, next + 1);
    }
  }

  private void printHead() {
    Heading heading = timeline.heading;
    String style = heading == Heading.VIOLATION ? RED : heading == Heading.PASSED ? GREEN : BOLD;
    out.println(paint(style, heading.label) + paint(BOLD, ": " + safe(timeline.summary)));
    for (ViewStep step : steps) {
      boolean expected = step.mode() == StepMode.EXPECTED;
      if (expected || (step.fails() && !step.spot().isNowhere())) {
        out.println(margin("", "-->") + where(step));
        printSource(step.spot(), RED, expected ? label(step) : "");
      }
    }
    int frames = all ? timeline.stack.size() : Math.min(timeline.stack.size(), MAX_FRAMES);
    for (Timeline.StackFrame frame :
        timeline.stack.subList(0, timeline.stack.size() > 1 ? frames : 0)) {
      printFact("at", (frame.function() + " (" + frame.spot().place + ")").strip());
    }
    if (frames < timeline.stack.size()) {
      printFact("at", (timeline.stack.size() - frames) + " more frames; --all lists them");
    }
    timeline.facts.forEach(fact -> printFact(fact.name(), fact.text()));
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
    out.println(paint(DIM, "... " + (last - first) / run.period() + what + "; --all lists them"));
    return printSteps(last, last + run.period());
  }

  private int printSteps(int from, int to) {
    for (int i = from; i < to; i++) {
      ViewStep step = steps.get(i);
      boolean plain = step.mode() == StepMode.PLAIN && !step.value().isEmpty();
      String style = step.fails() ? RED : plain ? GREEN : BLUE;
      String noun = step.kind() == StepKind.CLAIM ? "claim " : "step ";
      out.println();
      out.println(paint(BOLD, noun + numbers.get(i) + ":") + " " + where(step));
      printSource(step.spot(), style, label(step));
    }
    return to;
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
    return Printable.escape(
        all || text.length() <= MAX_TEXT ? text : text.substring(0, MAX_TEXT) + "...");
  }

  private String paint(String style, String text) {
    return colour && !text.isEmpty() ? "\033[" + style + "m" + text + "\033[0m" : text;
  }
}
