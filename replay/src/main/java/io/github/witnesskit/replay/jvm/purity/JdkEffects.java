package io.github.witnesskit.replay.jvm.purity;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** What replay knows of the JDK's methods and fields. */
public final class JdkEffects {
  /** What a use of one means for a second run on the same inputs. */
  enum Effect {
    /** The second run may differ. */
    OPEN,
    /** It makes a collection whose order is unspecified. */
    HASHES,
    /** It shows the order of a collection. */
    ITERATES,
    /** It may put an identity hash code into a String. */
    PRINTS_OBJECT,
    /** It looks into a String. */
    READS_TEXT
  }

  private static final Set<String> NUMBERS =
      names("java.lang.", "Boolean Byte Short Character Integer Long Float Double");

  private static final Set<String> TEXTS =
      names("java.lang.", "String StringBuilder StringBuffer CharSequence Appendable");

  private static final Set<String> HASHED = names("java.util.", "HashMap HashSet Hashtable");

  /** The types by which a program can hold a collection whose order is unspecified. */
  private static final Set<String> MAY_BE_HASHED =
      names(
          "java.",
          "lang.Iterable util.Collection util.AbstractCollection util.Set util.AbstractSet"
              + " util.HashSet util.Map util.AbstractMap util.HashMap util.Hashtable");

  private static final Set<String> PURE_LANG =
      names(
          "java.lang.",
          "Object Number Math StrictMath Enum Record Comparable Iterable Runnable AutoCloseable Void"
              + " invoke.LambdaMetafactory runtime.ObjectMethods runtime.SwitchBootstraps");

  private static final Set<String> PURE_UTIL =
      names(
          "java.util.",
          "AbstractCollection AbstractList AbstractMap AbstractMap$SimpleEntry AbstractQueue"
              + " AbstractSequentialList AbstractSet ArrayDeque ArrayList Arrays BitSet Collection"
              + " Collections Comparator Deque EnumMap EnumSet Enumeration Iterator LinkedHashMap"
              + " LinkedHashSet LinkedList List ListIterator Map Map$Entry NavigableMap"
              + " NavigableSet Objects Optional OptionalDouble OptionalInt OptionalLong"
              + " PriorityQueue Queue Set SortedMap SortedSet Stack StringJoiner StringTokenizer"
              + " TreeMap TreeSet Vector regex.Matcher regex.Pattern stream.Collectors"
              + " stream.DoubleStream stream.IntStream stream.LongStream stream.Stream"
              + " concurrent.atomic.AtomicBoolean concurrent.atomic.AtomicInteger"
              + " concurrent.atomic.AtomicLong concurrent.atomic.AtomicReference");

  /** The pure members of classes that are not pure as a whole. */
  private static final Set<String> PURE_MEMBERS =
      names(
          "java.",
          "lang.System.out lang.System.err lang.System.arraycopy lang.System.exit"
              + " lang.Runtime.getRuntime lang.Runtime.halt lang.Class.getName"
              + " lang.Class.getSimpleName lang.Class.isInstance lang.Class.cast"
              + " io.PrintStream.print io.PrintStream.println io.PrintStream.printf"
              + " io.PrintStream.format io.PrintStream.flush io.Closeable.close");

  /** The members of pure classes that are not pure. */
  private static final Set<String> OPEN_NAMES =
      names(
          "",
          "hashCode hash deepHashCode toIdentityString random shuffle wait notify notifyAll"
              + " parallel parallelStream parallelSort parallelSetAll parallelPrefix findAny"
              + " unordered getInteger getLong getBoolean getStackTrace setStackTrace"
              + " fillInStackTrace weakCompareAndSet");

  /** The specification of {@code Math} lets these differ in the last digit. */
  private static final Set<String> INEXACT =
      names(
          "",
          "sin cos tan asin acos atan atan2 sinh cosh tanh exp expm1 log log10 log1p pow cbrt hypot");

  private static final Set<String> ORDERED =
      names(
          "",
          "iterator spliterator stream forEach toArray keySet values entrySet keys"
              + " elements removeIf replaceAll");

  private static final Set<String> IN_ORDER =
      names("", "toList toUnmodifiableList joining counting");
  private static final Set<String> COMPARES =
      names("", "equals contains containsKey containsValue indexOf lastIndexOf sort sorted");
  private static final Set<String> TO_TEXT =
      names("", "toString deepToString valueOf append insert format formatted");

  private static final Set<String> BLIND =
      names("", "<init> toString valueOf append concat format formatted");

  private JdkEffects() {}

  /** Whether a class is String or a box. */
  public static boolean isValue(String className) {
    return className.equals("java.lang.String") || NUMBERS.contains(className);
  }

  /** Whether the JDK's methods of this name turn their receiver or arguments into text. */
  static boolean makesText(String name) {
    return TO_TEXT.contains(name);
  }

  static Set<Effect> effectsOf(String owner, String name, String descriptor) {
    Set<Effect> effects = EnumSet.noneOf(Effect.class);
    String parameters = descriptor.substring(0, descriptor.indexOf(')') + 1);

    if (!isPure(owner, name, parameters)) {
      effects.add(Effect.OPEN);
    }
    if (hashes(owner, name)) {
      effects.add(Effect.HASHES);
    }
    if (iterates(owner, name, parameters)) {
      effects.add(Effect.ITERATES);
    }
    if (printsObject(owner, name, parameters)) {
      effects.add(Effect.PRINTS_OBJECT);
    }
    if (readsText(owner, name, parameters)) {
      effects.add(Effect.READS_TEXT);
    }
    return effects;
  }

  private static boolean hashes(String owner, String name) {
    return switch (owner) {
      case "java.util.stream.Collectors" -> !IN_ORDER.contains(name);
      case "java.util.Set", "java.util.Map" -> name.startsWith("of") || name.equals("copyOf");
      default -> HASHED.contains(owner);
    };
  }

  /** As in {@code set.iterator()} and {@code new ArrayList<>(set)}. */
  private static boolean iterates(String owner, String name, String parameters) {
    if (MAY_BE_HASHED.contains(owner) && ORDERED.contains(name)) {
      return true;
    }
    return Stream.of("Collection;", "Map;", "Set;", "Iterable;").anyMatch(parameters::contains);
  }

  /** As in {@code String.valueOf(object)} and {@code object.toString()}. */
  private static boolean printsObject(String owner, String name, String parameters) {
    if (!TO_TEXT.contains(name)) {
      return false;
    }
    if (parameters.contains("Object;")) {
      return true;
    }
    boolean hasFixedText = TEXTS.contains(owner) || isValue(owner);
    return name.equals("toString") && !hasFixedText;
  }

  /**
   * As in {@code text.length()}, {@code list.contains(text)} and {@code Integer.parseInt(text)}.
   */
  private static boolean readsText(String owner, String name, String parameters) {
    if (TEXTS.contains(owner)) {
      return !BLIND.contains(name);
    }
    if (COMPARES.contains(name)) {
      return true;
    }
    boolean takesText = parameters.contains("String;") || parameters.contains("CharSequence;");
    if (!takesText || owner.equals("java.io.PrintStream")) {
      return false;
    }
    return !isThrowable(owner);
  }

  private static boolean isPure(String owner, String name, String parameters) {
    if (PURE_MEMBERS.contains(owner + "." + name)) {
      return true;
    } else if (name.equals("hashCode")) {
      return isValue(owner)
          || (owner.equals("java.util.Arrays") && !parameters.contains("Object;"));
    } else if (OPEN_NAMES.contains(name)
        || (owner.equals("java.lang.Math") && INEXACT.contains(name))) {
      return false;
    } else if (owner.equals("java.lang.String")
        && (name.equals("getBytes") || parameters.contains("[B"))) {
      return false;
    } else if (name.equals("printStackTrace")) {
      return parameters.equals("()");
    }
    return owner.startsWith("[")
        || owner.startsWith("java.util.function.")
        || owner.startsWith("java.math.")
        || Stream.of(NUMBERS, TEXTS, HASHED, PURE_LANG, PURE_UTIL).anyMatch(s -> s.contains(owner))
        || isThrowable(owner);
  }

  private static boolean isThrowable(String className) {
    try {
      return Throwable.class.isAssignableFrom(
          Class.forName(className, false, ClassLoader.getPlatformClassLoader()));
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  private static Set<String> names(String prefix, String spaced) {
    Set<String> names = new HashSet<>();
    for (String name : spaced.split(" ", -1)) {
      names.add(prefix + name);
    }
    return names;
  }
}
