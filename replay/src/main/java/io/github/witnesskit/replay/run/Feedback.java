package io.github.witnesskit.replay.run;

import java.util.Arrays;

/**
 * What one run tells the search: the blocks that it reached, and what it compared. Only a build for
 * {@link Instrumentation.Purpose#SEARCH} reports any, and only from {@link Executable.Runs}. It is
 * a hint, on which no verdict rests. A runtime fills it, and then nobody changes it.
 *
 * <p>With the input 5, {@code int x = nondet(); if (3 * x + 7 == 1000)} reports its blocks and
 * {@code addComparison(site, 0, 0, INT32, 22, 1000, 1, 0)}. The operator is not reported, and the
 * operands may come in either order: the search tries to make them equal, and one more and less.
 *
 * <p>These count as comparisons, in the program and in the conditions of waypoints and claims:
 *
 * <ul>
 *   <li>A switch, with each case that is reported. The part is the index of the case.
 *   <li>A divisor, with 0.
 *   <li>An index, with the array's length.
 *   <li>An operation that may overflow, where the property forbids that: its exact result as an
 *       {@link Kind#INT64} with the nearer limit of its type.
 *   <li>A test of texts, such as {@code s.equals("key")}, {@code startsWith} or {@code strcmp}: the
 *       two {@link Kind#LENGTH}s, and then the first {@link Kind#CHARACTER}s that differ. For "kit"
 *       that is (3, 3) and then ('i', 'e') with the part 1. The part is the index in the text that
 *       is tested, and a character beyond its end is -1.
 * </ul>
 *
 * <p>A runtime reports a site's first {@link #VISITS} visits in each segment, and also its first
 * visit after each nondet call. Of these it keeps the last {@link #MOST_COMPARISONS}, in order. A
 * run that is out of steps reports like any other.
 */
public final class Feedback {
  /** From a runtime that reports nothing. It is never filled. */
  public static final Feedback NONE = new Feedback(0, 0, 0);

  public static final int VISITS = 32;
  public static final int MOST_COMPARISONS = 2048;

  /** What the operands of a comparison are. Bits above an integer's width do not count. */
  public enum Kind {
    INT8(8),
    INT16(16),
    INT32(32),
    INT64(64),
    /** A float or a double, as {@link Double#doubleToRawLongBits} gives it. */
    FLOAT(64),
    CHARACTER(32),
    LENGTH(32);

    private final int width;

    Kind(int width) {
      this.width = width;
    }

    public int width() {
      return width;
    }
  }

  private final long steps;
  private int blockCount;
  private int[] blocks;
  private byte[] buckets;
  private int comparisonCount;
  private int[] sites;
  private int[] visits;
  private int[] parts;
  private Kind[] kinds;
  private long[] lefts;
  private long[] rights;
  private int[] inputsBefore;
  private int[] segmentsBefore;

  /**
   * Starts an empty one, with room for so many blocks and comparisons. It grows beyond that.
   *
   * @param steps how many times the run entered a block. A runtime may count only some blocks, if
   *     each round of a loop and each call has one
   */
  public Feedback(long steps, int expectedBlocks, int expectedComparisons) {
    this.steps = steps;
    blocks = new int[expectedBlocks];
    buckets = new byte[expectedBlocks];
    sites = new int[expectedComparisons];
    visits = new int[expectedComparisons];
    parts = new int[expectedComparisons];
    kinds = new Kind[expectedComparisons];
    lefts = new long[expectedComparisons];
    rights = new long[expectedComparisons];
    inputsBefore = new int[expectedComparisons];
    segmentsBefore = new int[expectedComparisons];
  }

  /**
   * Notes a block, or an edge between two, once and in any order.
   *
   * @param block any number that is the same in each run of the build; a hash will do
   * @param count how often the run entered it, at least 1. It may stop at 128
   */
  public void addBlock(int block, int count) {
    if (blockCount == blocks.length) {
      blocks = Arrays.copyOf(blocks, 2 * blockCount + 16);
      buckets = Arrays.copyOf(buckets, blocks.length);
    }
    blocks[blockCount] = block;
    buckets[blockCount++] = (byte) bucketOf(count);
  }

  /** 1, 2, 3, 4 to 7, 8 to 15, 16 to 31, 32 to 127 and more give 0 to 7. */
  private static int bucketOf(int count) {
    if (count <= 3) {
      return Math.max(count - 1, 0);
    }
    if (count >= 128) {
      return 7;
    }
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(count);
    return Math.min(bits, 6);
  }

  /**
   * Notes the next comparison.
   *
   * @param site any number that is the same in each run of the build; a hash will do
   * @param visit how often the run was at the site before, in this segment
   * @param part the index of a character or of a case, and else 0
   * @param inputs how many nondet calls came before it, those with given values too
   * @param segments how many segments were passed before it
   */
  public void addComparison(
      int site, int visit, int part, Kind kind, long left, long right, int inputs, int segments) {
    if (comparisonCount == sites.length) {
      growComparisons(2 * comparisonCount + 16);
    }
    int next = comparisonCount++;
    sites[next] = site;
    visits[next] = visit;
    parts[next] = part;
    kinds[next] = kind;
    lefts[next] = signExtended(left, kind);
    rights[next] = signExtended(right, kind);
    inputsBefore[next] = inputs;
    segmentsBefore[next] = segments;
  }

  private static long signExtended(long operand, Kind kind) {
    int unused = Long.SIZE - kind.width;
    return operand << unused >> unused;
  }

  private void growComparisons(int room) {
    sites = Arrays.copyOf(sites, room);
    visits = Arrays.copyOf(visits, room);
    parts = Arrays.copyOf(parts, room);
    kinds = Arrays.copyOf(kinds, room);
    lefts = Arrays.copyOf(lefts, room);
    rights = Arrays.copyOf(rights, room);
    inputsBefore = Arrays.copyOf(inputsBefore, room);
    segmentsBefore = Arrays.copyOf(segmentsBefore, room);
  }

  public long steps() {
    return steps;
  }

  public int blockCount() {
    return blockCount;
  }

  public int block(int index) {
    return blocks[index];
  }

  /** Roughly how often the block was entered, from 0 to 7. */
  public int bucket(int index) {
    return buckets[index];
  }

  public int comparisonCount() {
    return comparisonCount;
  }

  public int site(int comparison) {
    return sites[comparison];
  }

  public int visit(int comparison) {
    return visits[comparison];
  }

  public int part(int comparison) {
    return parts[comparison];
  }

  public Kind kind(int comparison) {
    return kinds[comparison];
  }

  /** An integer is extended with its sign. */
  public long left(int comparison) {
    return lefts[comparison];
  }

  public long right(int comparison) {
    return rights[comparison];
  }

  public int inputsBefore(int comparison) {
    return inputsBefore[comparison];
  }

  public int segmentsBefore(int comparison) {
    return segmentsBefore[comparison];
  }
}
