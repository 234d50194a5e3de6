package io.github.witnesskit.replay.search;

import io.github.witnesskit.replay.run.Feedback;
import io.github.witnesskit.replay.run.Input;
import io.github.witnesskit.replay.run.Tape;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * The runs that are worth going on from, among those that pass the same number of segments. A run
 * is kept if it reaches a new block, or if a comparison goes a new way or gets nearer to that.
 */
final class Frontier {
  /** What a run has added. */
  enum Gain {
    NOTHING,
    /** Nearer operands, or another number of rounds. */
    NEARER,
    NEW;

    Gain or(Gain other) {
      return compareTo(other) >= 0 ? this : other;
    }
  }

  private static final int MOST_KEPT = 512;
  private static final int MOST_WAITING = 3;
  private static final int MOST_UNTRIMMED = 64;
  private static final int SHORT_RUN = 8;

  /** Smaller gaps count one by one, and larger ones by their powers of two. */
  private static final int SMALL_GAP = 64;

  // How many runs a site is behind, if it has gone each way, or comes before the last waypoint.
  private static final int WHEN_COVERED = 40;
  private static final int WHEN_PASSED = 80;

  private record SiteKey(int site, int part, Feedback.Kind kind, boolean isInLastSegment) {
    @Override
    public int hashCode() {
      return 31 * site + part;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof SiteKey key
          && site == key.site
          && part == key.part
          && kind == key.kind
          && isInLastSegment == key.isInLastSegment;
    }
  }

  /** What is known of one comparison in the program. */
  private static final class Site {
    final boolean isInLastSegment;

    /** Visits to steer, the most promising first. */
    final Deque<Comparison> waiting = new ArrayDeque<>();

    boolean wasLess;
    boolean wasEqual;
    boolean wasGreater;
    int leastDistance = Integer.MAX_VALUE;
    int mostVisits;
    int mostEqual;
    long spent;

    /** When a visit was last put in to wait. */
    long freshness;

    // Of the run that is being read.
    @Nullable Comparison lastOpen;
    int equalVisits;
    Gain gain = Gain.NOTHING;

    Site(boolean isInLastSegment) {
      this.isInLastSegment = isInLastSegment;
    }

    void note(Comparison visit) {
      int order = visit.order();
      if (order != 0 || lastOpen == null || lastOpen.isEqual()) {
        lastOpen = visit;
      }
      boolean wasSeen = order == 0 ? wasEqual : wasOnSide(order);
      wasLess |= order < 0;
      wasEqual |= order == 0;
      wasGreater |= order > 0;
      if (order == 0) {
        equalVisits++;
      }
      int distance = distanceOf(visit);
      int visits = Math.min(visit.run().feedback.visit(visit.index()), Feedback.VISITS);
      int equal = Math.min(equalVisits, 2 * Feedback.VISITS);
      if (!wasSeen) {
        gain = Gain.NEW;
      } else if (distance < leastDistance || visits > mostVisits || equal > mostEqual) {
        gain = gain.or(Gain.NEARER);
      }
      leastDistance = Math.min(leastDistance, distance);
      mostVisits = Math.max(mostVisits, visits);
      mostEqual = Math.max(mostEqual, equal);
    }

    private boolean wasOnSide(int order) {
      return order < 0 ? wasLess : wasGreater;
    }

    /** The site with the lowest rank is steered next. */
    long rank() {
      boolean isCovered = wasLess && wasEqual && wasGreater;
      return spent + (isCovered ? WHEN_COVERED : 0) + (isInLastSegment ? 0 : WHEN_PASSED);
    }
  }

  /** A run, and how much has been tried from it. */
  private static final class Kept {
    Attempt run;
    long spent;

    Kept(Attempt run, long spent) {
      this.run = run;
      this.spent = spent;
    }
  }

  /** A run that was the first to reach a block, and may have gone on long after it. */
  private record Untrimmed(Kept kept, int block) {}

  private final Random random;
  private final Deque<Untrimmed> untrimmed = new ArrayDeque<>();
  private final Guesses guesses;
  private final List<Kept> kept = new ArrayList<>();
  private final Map<SiteKey, Site> sites = new LinkedHashMap<>();

  /** For each block, a bit for each bucket that was seen. */
  private final Map<Integer, Integer> buckets = new HashMap<>();

  private int mostCalls;
  private long clock;

  /** Takes the guesses, which learn the operands of new sites. */
  Frontier(Random random, Guesses guesses) {
    this.random = random;
    this.guesses = guesses;
  }

  /**
   * Keeps a run if it adds something.
   *
   * @param known what the caller knows that it adds
   */
  Gain offer(Attempt run, Gain known) {
    List<Site> visited = noteComparisons(run);
    OptionalInt newBlock = newBlockOf(run.feedback);
    Gain gain = known.or(noteBlocks(run.feedback));
    for (Site site : visited) {
      gain = gain.or(site.gain);
    }
    if (!run.isEndless && run.size() > mostCalls) {
      mostCalls = run.size();
      gain = gain.or(Gain.NEARER);
    }
    for (Site site : visited) {
      finish(site, gain);
    }
    clock += run.feedback.comparisonCount();
    if (gain != Gain.NOTHING && run.size() > 0) {
      Kept added = keep(run, gain);
      if (newBlock.isPresent() && run.size() > SHORT_RUN && kept.size() > 1) {
        untrimmed.addFirst(new Untrimmed(added, newBlock.getAsInt()));
      }
      if (untrimmed.size() > MOST_UNTRIMMED) {
        untrimmed.removeLast();
      }
    }
    return gain;
  }

  private OptionalInt newBlockOf(Feedback feedback) {
    for (int i = feedback.blockCount() - 1; i >= 0; i--) {
      if (!buckets.containsKey(feedback.block(i))) {
        return OptionalInt.of(feedback.block(i));
      }
    }
    return OptionalInt.empty();
  }

  /**
   * Cuts one run's values off where it has reached its new block, by bisection. Its latest calls
   * are then those that lead on from there. False if no run waits for that.
   */
  boolean trimNext(Trials trials) throws IOException {
    Untrimmed next = untrimmed.pollFirst();
    if (next == null) {
      return false;
    }
    Attempt whole = next.kept.run;
    Attempt shortest = whole;
    int tooFew = -1;
    int enough = whole.size();
    while (enough - tooFew > 1) {
      int calls = (tooFew + enough) / 2;
      Attempt cut = trials.run(new Tape(whole.inputs.subList(0, calls), Input.ZERO), whole);
      if (cut != null && cut.passed == whole.passed && cut.size() > 0 && cut.reaches(next.block)) {
        enough = calls;
        shortest = cut;
      } else {
        tooFew = calls;
      }
    }
    if (shortest.size() < whole.size()) {
      forget(whole);
      next.kept.run = shortest;
      next.kept.spent = 0;
      noteComparisons(shortest).forEach(site -> finish(site, Gain.NEW));
    }
    return true;
  }

  /** Ends the reading of a run that has added so much. */
  private void finish(Site site, Gain ofRun) {
    if (ofRun != Gain.NOTHING) {
      enqueue(site);
    }
    site.lastOpen = null;
    site.equalVisits = 0;
    site.gain = Gain.NOTHING;
  }

  private void forget(Attempt run) {
    sites.values().forEach(site -> site.waiting.removeIf(visit -> visit.run() == run));
  }

  private Gain noteBlocks(Feedback feedback) {
    Gain gain = Gain.NOTHING;
    for (int i = 0; i < feedback.blockCount(); i++) {
      int seen = buckets.getOrDefault(feedback.block(i), 0);
      int bucket = 1 << feedback.bucket(i);
      if ((seen & bucket) == 0) {
        buckets.put(feedback.block(i), seen | bucket);
        gain = gain.or(seen == 0 ? Gain.NEW : Gain.NEARER);
      }
    }
    return gain;
  }

  private List<Site> noteComparisons(Attempt run) {
    List<Site> visited = new ArrayList<>();
    for (int i = 0; i < run.feedback.comparisonCount(); i++) {
      if (run.feedback.inputsBefore(i) == 0) {
        continue;
      }
      Comparison visit = run.comparison(i);
      Site site = siteOf(visit);
      if (site.lastOpen == null) {
        visited.add(site);
      }
      site.note(visit);
    }
    return visited;
  }

  private Site siteOf(Comparison visit) {
    Feedback feedback = visit.run().feedback;
    int index = visit.index();
    boolean isInLastSegment = feedback.segmentsBefore(index) == visit.run().passed;
    SiteKey key =
        new SiteKey(feedback.site(index), feedback.part(index), visit.kind(), isInLastSegment);
    Site site = sites.get(key);
    if (site == null) {
      site = new Site(isInLastSegment);
      sites.put(key, site);
      guesses.learn(visit.leftValue());
      guesses.learn(visit.rightValue());
    }
    return site;
  }

  private static int distanceOf(Comparison visit) {
    double gap = Math.abs(visit.gap());
    return gap < SMALL_GAP ? (int) Math.ceil(gap) : SMALL_GAP + Math.getExponent(gap);
  }

  /** A run that is the best for this site comes before one that is kept for another reason. */
  private void enqueue(Site site) {
    Comparison visit = site.lastOpen;
    if (visit == null || visit.run().callsBefore(visit.index()) == 0) {
      return;
    }
    boolean isLostInEndlessReading =
        visit.run().isEndless && visit.run().callsBefore(visit.index()) == Attempt.MOST_CALLS;
    if (isLostInEndlessReading) {
      return;
    }
    if (site.waiting.size() == MOST_WAITING) {
      site.waiting.removeLast();
    }
    if (site.gain == Gain.NOTHING) {
      site.waiting.addLast(visit);
    } else {
      site.waiting.addFirst(visit);
    }
    site.freshness = clock + visit.index();
  }

  private Kept keep(Attempt run, Gain gain) {
    if (kept.size() == MOST_KEPT) {
      Kept dropped = Collections.max(kept, Comparator.comparingLong(each -> each.spent));
      kept.remove(dropped);
      forget(dropped.run);
    }
    Kept added = new Kept(run, gain == Gain.NEW ? 0 : 8);
    kept.add(added);
    return added;
  }

  boolean isEmpty() {
    return kept.isEmpty();
  }

  Attempt any() {
    return kept.get(random.nextInt(kept.size())).run;
  }

  /** A run to change: mostly a late one, or one from which little has been tried. */
  Attempt parent() {
    int from = random.nextInt(3) == 0 ? Math.max(kept.size() - 4, 0) : 0;
    Kept chosen = kept.get(from + random.nextInt(kept.size() - from));
    for (int i = 0; i < 2; i++) {
      Kept rival = kept.get(from + random.nextInt(kept.size() - from));
      if (rival.spent < chosen.spent) {
        chosen = rival;
      }
    }
    chosen.spent += chosen.run.cost;
    return chosen.run;
  }

  /**
   * Steers one comparison: that of the site which has had the fewest runs, and of those the latest.
   * Now and then, and if none is waiting, it is any comparison of a kept run.
   */
  void steerNext(Trials trials) throws IOException {
    Site next = null;
    for (Site site : sites.values()) {
      if (!site.waiting.isEmpty() && (next == null || comesBefore(site, next))) {
        next = site;
      }
    }
    if (next == null || (next.spent > 0 && random.nextInt(4) == 0)) {
      Attempt run = parent();
      int count = run.feedback.comparisonCount();
      if (count > 0) {
        new Steering(trials, random, run.comparison(random.nextInt(count))).steer();
      }
      return;
    }
    long before = trials.cost();
    new Steering(trials, random, next.waiting.removeFirst()).steer();
    next.spent += trials.cost() - before + 1;
  }

  private static boolean comesBefore(Site site, Site other) {
    if (site.rank() != other.rank()) {
      return site.rank() < other.rank();
    }
    return site.freshness > other.freshness;
  }
}
