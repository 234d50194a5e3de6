package io.github.witnesskit.replay.jvm.child;

import io.github.witnesskit.replay.jvm.child.Wire.Operands;
import io.github.witnesskit.replay.run.Feedback;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * What the {@link Meter} has seen of one run, by the rules of {@link Feedback}. Threads may lose
 * each other's counts, which are only hints.
 */
final class Readings {
  /** In place of the number of a visit that is not reported. */
  static final int UNREPORTED = -1;

  private static final int COMPARISON_BYTES = 5 * Integer.BYTES + 2 * Long.BYTES + 1;

  private record Comparison(
      int site,
      int visit,
      int part,
      Operands kind,
      long left,
      long right,
      int inputs,
      int segments) {}

  final ChildSites sites;
  long stepLimit;
  long steps;

  /** How many nondet calls the run has made, and how many segments it has passed. */
  int inputs;

  int segments;

  private final int[] entries;

  /** By site: its visits in a segment, and the segments and nondet calls before the last one. */
  private final int[] visits;

  private final int[] segmentsAtVisit;
  private final int[] inputsAtVisit;
  private final Deque<Comparison> latest = new ArrayDeque<>();

  Readings(ChildSites sites, long stepLimit) {
    this.sites = sites;
    this.stepLimit = stepLimit;
    entries = new int[sites.blocks];
    visits = new int[sites.comparisons];
    segmentsAtVisit = new int[sites.comparisons];
    inputsAtVisit = new int[sites.comparisons];
  }

  /** Lets the next step throw, as the program may catch what has ended the run. */
  void stop() {
    stepLimit = 0;
  }

  void enter(int block) {
    if (entries[block] < Integer.MAX_VALUE) {
      entries[block]++;
    }
  }

  /** Counts a visit of a site. Returns how many came before it, or {@link #UNREPORTED}. */
  int visit(int site) {
    if (segmentsAtVisit[site] != segments) {
      segmentsAtVisit[site] = segments;
      visits[site] = 0;
    }
    int before = visits[site];
    if (before < Integer.MAX_VALUE) {
      visits[site]++;
    }
    if (before >= Feedback.VISITS && inputsAtVisit[site] == inputs) {
      return UNREPORTED;
    }
    inputsAtVisit[site] = inputs;
    return before;
  }

  /** Visits a site that makes one comparison. */
  void compare(int site, Operands kind, long left, long right) {
    int visit = visit(site);
    if (visit != UNREPORTED) {
      add(site, visit, 0, kind, left, right);
    }
  }

  /** A number that no site has, for a further comparison that a site makes. */
  int after(int site) {
    return site + sites.comparisons;
  }

  synchronized void add(int site, int visit, int part, Operands kind, long left, long right) {
    if (latest.size() == Feedback.MOST_COMPARISONS) {
      latest.removeFirst();
    }
    latest.addLast(new Comparison(site, visit, part, kind, left, right, inputs, segments));
  }

  /** The steps, the number of comparisons, each of them, and each entered block with its count. */
  @SuppressWarnings("EnumOrdinal") // The parent has the same class.
  synchronized byte[] encoded() {
    int comparisonBytes = latest.size() * COMPARISON_BYTES;
    int blockBytes = entries.length * 2 * Integer.BYTES;
    ByteBuffer out = ByteBuffer.allocate(Long.BYTES + Integer.BYTES + comparisonBytes + blockBytes);
    out.putLong(steps).putInt(latest.size());
    for (Comparison each : latest) {
      out.putInt(each.site).putInt(each.visit).putInt(each.part).put((byte) each.kind.ordinal());
      out.putLong(each.left).putLong(each.right).putInt(each.inputs).putInt(each.segments);
    }
    for (int block = 0; block < entries.length; block++) {
      if (entries[block] > 0) {
        out.putInt(block).putInt(entries[block]);
      }
    }
    return Arrays.copyOf(out.array(), out.position());
  }
}
