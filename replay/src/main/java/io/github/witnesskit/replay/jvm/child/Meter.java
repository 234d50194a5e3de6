package io.github.witnesskit.replay.jvm.child;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.replay.jvm.child.Wire.Operands;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What the program calls in a search's build. The last argument of a comparison is its site. No
 * method runs code of the program, and none throws unless the run is out of steps.
 */
public final class Meter {
  /** The items of a larger collection give the search no hint. */
  private static final int MOST_MEMBERS = 16;

  /** So many elements of a new array take about as long as one step. */
  private static final int ELEMENTS_PER_STEP = 4;

  /** Of a larger switch, only the cases near its value are reported. */
  private static final int MOST_CASES = 64;

  /** How far into a text {@link #contains} looks for the best match. */
  private static final int MOST_OFFSETS = 256;

  private static final int BEYOND_THE_END = -1;

  private static @Nullable Readings current;

  private Meter() {}

  static void serve(Readings readings) {
    current = readings;
  }

  private static Readings readings() {
    return requireNonNull(current);
  }

  public static void block(int block) {
    readings().enter(block);
  }

  /** A call begins, or a loop goes round. */
  public static void step() {
    spend(1);
  }

  private static void spend(long steps) {
    Readings readings = readings();
    readings.steps += steps;
    if (readings.steps >= readings.stepLimit) {
      readings.steps = readings.stepLimit;
      throw Hooks.session().outOfSteps(readings.stepLimit);
    }
  }

  /** A nondet call on a line of the copy comes next. */
  public static void reads(int file, int line) {
    Hooks.session().callers.announce(file, line);
  }

  /** An array costs steps, so that {@code new int[1 << 30]} ends the run and not the JVM. */
  public static void allocates(int length, int site) {
    ints(length, 0, site);
    spend(Math.max(length, 0) / ELEMENTS_PER_STEP);
  }

  /** The same for the last two dimensions of an array. */
  public static void allocates(int rows, int columns, int site) {
    ints(Math.min(rows, columns), 0, site);
    spend(Math.max(rows, 0) * (1L + Math.max(columns, 0) / ELEMENTS_PER_STEP));
  }

  public static void ints(int left, int right, int site) {
    readings().compare(site, Operands.INT32, left, right);
  }

  public static void longs(long left, long right, int site) {
    readings().compare(site, Operands.INT64, left, right);
  }

  public static void floats(float left, float right, int site) {
    doubles(left, right, site);
  }

  private static void doubles(double left, double right, int site) {
    long leftBits = Double.doubleToRawLongBits(left);
    readings().compare(site, Operands.FLOAT, leftBits, Double.doubleToRawLongBits(right));
  }

  /** Stands in for the instruction of this name, as the next four do, and {@link Long#compare}. */
  public static int lcmp(long left, long right, int site) {
    longs(left, right, site);
    return Long.compare(left, right);
  }

  public static int fcmpl(float left, float right, int site) {
    return dcmpl(left, right, site);
  }

  public static int fcmpg(float left, float right, int site) {
    return dcmpg(left, right, site);
  }

  /** -1 if an operand is NaN. */
  public static int dcmpl(double left, double right, int site) {
    doubles(left, right, site);
    if (left > right) {
      return 1;
    }
    return left == right ? 0 : -1;
  }

  /** 1 if an operand is NaN. */
  public static int dcmpg(double left, double right, int site) {
    int outcome = dcmpl(left, right, site);
    return Double.isNaN(left) || Double.isNaN(right) ? 1 : outcome;
  }

  /** Stands in for {@link Double#compare}. */
  public static int compare(double left, double right, int site) {
    doubles(left, right, site);
    return Double.compare(left, right);
  }

  /** A switch on a number. */
  public static void cases(int value, int site) {
    Readings readings = readings();
    int visit = readings.visit(site);
    if (visit == Readings.UNREPORTED) {
      return;
    }
    int[] cases = readings.sites.cases[site];
    int found = Arrays.binarySearch(cases, value);
    int nearest = found >= 0 ? found : -found - 1;
    int end = Math.min(Math.max(nearest + MOST_CASES / 2, MOST_CASES), cases.length);
    for (int i = Math.max(end - MOST_CASES, 0); i < end; i++) {
      readings.add(site, visit, i, Operands.INT32, value, cases[i]);
    }
  }

  /** A switch on a String, which counts as a test of each label. */
  public static void textCases(@Nullable String text, int site) {
    Readings readings = readings();
    int visit = readings.visit(site);
    if (text == null || visit == Readings.UNREPORTED) {
      return;
    }
    String[] labels = readings.sites.textCases[site];
    int siteOfLabel = site;
    for (int i = 0; i < Math.min(labels.length, MOST_CASES); i++) {
      int longer = Math.max(text.length(), labels[i].length());
      addTexts(text, 0, labels[i], longer, siteOfLabel, visit);
      siteOfLabel = readings.after(readings.after(siteOfLabel));
    }
  }

  /** An index into an array, a text or one of the JDK's lists. */
  public static void index(@Nullable Object indexed, int index, int site) {
    if (indexed == null) {
      return;
    }
    Class<?> type = indexed.getClass();
    if (type.isArray()) {
      ints(index, Array.getLength(indexed), site);
    } else if (type == ArrayList.class || type == LinkedList.class) {
      ints(index, ((List<?>) indexed).size(), site);
    } else {
      CharSequence text = asText(indexed);
      if (text != null) {
        ints(index, text.length(), site);
      }
    }
  }

  public static void empty(@Nullable Object tested, int site) {
    CharSequence text = asText(tested);
    if (text != null) {
      readings().compare(site, Operands.LENGTH, text.length(), 0);
    }
  }

  /** {@code equals}, {@code compareTo} and the like, of two texts or two boxes. */
  public static void same(@Nullable Object left, @Nullable Object right, int site) {
    CharSequence text = asText(left);
    CharSequence other = asText(right);
    if (text != null && other != null) {
      compareTexts(text, 0, other, Math.max(text.length(), other.length()), site);
    } else if (left instanceof Integer first && right instanceof Integer second) {
      ints(first, second, site);
    } else if (left instanceof Character first && right instanceof Character second) {
      ints(first, second, site);
    } else if (left instanceof Long first && right instanceof Long second) {
      longs(first, second, site);
    } else if (left instanceof Double first && right instanceof Double second) {
      doubles(first, second, site);
    }
  }

  /** {@code Set.of("a", "b").contains(s)} compares s with each, as a map does with its keys. */
  public static void member(@Nullable Object container, @Nullable Object sought, int site) {
    if (container == null || !(sought instanceof String) || !holdsItsOwnItems(container)) {
      return;
    }
    Collection<?> items =
        container instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) container;
    if (items.size() > MOST_MEMBERS) {
      return;
    }
    // Sorted, since the order of Set.of differs from one JVM to the next.
    Set<String> texts = new TreeSet<>();
    for (Object item : items.toArray()) {
      if (item instanceof String text) {
        texts.add(text);
      }
    }
    for (String text : texts) {
      same(sought, text, site);
    }
  }

  /** A view or a subclass could run the program's code when it is asked for its items. */
  private static boolean holdsItsOwnItems(Object container) {
    return switch (container.getClass().getName()) {
      case "java.util.ArrayList",
          "java.util.LinkedList",
          "java.util.Arrays$ArrayList",
          "java.util.HashSet",
          "java.util.TreeSet",
          "java.util.HashMap",
          "java.util.TreeMap" ->
          true;
      default ->
          container.getClass().getName().startsWith("java.util.ImmutableCollections$")
              && (container instanceof Collection || container instanceof Map);
    };
  }

  public static void starts(@Nullable Object tested, @Nullable Object prefix, int site) {
    if (tested instanceof String text && prefix instanceof String part) {
      compareTexts(text, 0, part, part.length(), site);
    }
  }

  public static void ends(@Nullable Object tested, @Nullable Object suffix, int site) {
    if (tested instanceof String text && suffix instanceof String part) {
      compareTexts(text, Math.max(text.length() - part.length(), 0), part, part.length(), site);
    }
  }

  /** Compares a part with the first of the places where most of it matches. */
  public static void contains(@Nullable Object tested, @Nullable Object sought, int site) {
    CharSequence text = asText(tested);
    CharSequence part = asText(sought);
    if (text == null || part == null) {
      return;
    }
    int visit = readings().visit(site);
    if (visit == Readings.UNREPORTED) {
      return;
    }
    int best = 0;
    int longest = 0;
    for (int offset = 0; offset < Math.min(text.length(), MOST_OFFSETS); offset++) {
      int length = matching(text, offset, part);
      if (length > longest) {
        best = offset;
        longest = length;
      }
    }
    // Without any match, the part goes to the end, where it spoils no earlier test of the text.
    addTexts(text, longest == 0 ? text.length() : best, part, part.length(), site, visit);
  }

  public static void containsCharacter(@Nullable Object tested, int character, int site) {
    contains(tested, String.valueOf((char) character), site);
  }

  private static void compareTexts(
      CharSequence text, int offset, CharSequence part, int length, int site) {
    int visit = readings().visit(site);
    if (visit != Readings.UNREPORTED) {
      addTexts(text, offset, part, length, site, visit);
    }
  }

  /** Reports both lengths, and the first difference in so many characters from an offset. */
  private static void addTexts(
      CharSequence text, int offset, CharSequence part, int length, int site, int visit) {
    Readings readings = readings();
    readings.add(site, visit, 0, Operands.LENGTH, text.length(), part.length());
    int same = matching(text, offset, part);
    if (same < length) {
      int index = offset + same;
      int found = characterAt(text, index);
      int wanted = characterAt(part, same);
      readings.add(readings.after(site), visit, index, Operands.CHARACTER, found, wanted);
    }
  }

  private static int matching(CharSequence text, int offset, CharSequence part) {
    int length = 0;
    while (length < part.length() && characterAt(text, offset + length) == part.charAt(length)) {
      length++;
    }
    return length;
  }

  private static int characterAt(CharSequence text, int index) {
    return index < text.length() ? text.charAt(index) : BEYOND_THE_END;
  }

  /** Null for any other CharSequence, whose methods may be the program's. */
  private static @Nullable CharSequence asText(@Nullable Object value) {
    boolean isText =
        value instanceof String || value instanceof StringBuilder || value instanceof StringBuffer;
    return isText ? (CharSequence) value : null;
  }
}
