package io.github.witnesskit.replay.c.expansion;

import io.github.witnesskit.source.c.read.DeclaredType;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The list of what is closed: what each compiler and each run does alike, or a sanitizer stops. A
 * run that gets to anything else is open.
 *
 * <p>Each value on the list is an integer. So no closed run has an address, reads the bytes of an
 * object or rounds a float, and nothing needs to know the type of an expression.
 */
public final class Closed {
  /** These never return. */
  public static final Set<String> ENDING_FUNCTIONS =
      words(
          "abort exit _Exit _exit __assert_fail __builtin_unreachable __VERIFIER_error"
              + " reach_error");

  /** These are closed if their result is not used. */
  public static final Set<String> STATEMENT_FUNCTIONS =
      words(
          "printf puts putchar __VERIFIER_assume __VERIFIER_assert __VERIFIER_atomic_begin"
              + " __VERIFIER_atomic_end");

  /** It returns its first argument. */
  public static final String EXPECT = "__builtin_expect";

  /** Only these may be given a string. */
  static final Set<String> TEXT_FUNCTIONS = words("printf puts __assert_fail");

  /** What follows a {@code %} in the format of {@code printf}. */
  static final Pattern CONVERSION = Pattern.compile("%(%|[-0-9]*+[hlz]*+[cdioux])");

  /** Every binary operator is closed too, as is a cast to an integer type or to void. */
  static final Set<String> PREFIXES = words("+ - ! ~ ++ -- sizeof __extension__");

  static final Pattern NUMBER = Pattern.compile("(?i)(0x[0-9a-f]+|[0-9]+)([ul]*)");
  static final Pattern CHARACTER = Pattern.compile("'([^\\\\]|\\\\.|\\\\[0-7]+|\\\\x\\w+)'");

  /** They change nothing that a program does. Each may also be spelled as {@code __leaf__} is. */
  static final Set<String> ATTRIBUTES =
      words("nothrow leaf noreturn cold unused nonnull format noinline always_inline fallthrough");

  static final Pattern PRAGMA = Pattern.compile("(GCC|clang) diagnostic .*");

  private static final Set<String> NARROW_TYPES =
      Set.of("_Bool", "char", "signed char", "unsigned char", "short", "unsigned short");
  private static final Set<String> INT_TYPES = Set.of("int", "unsigned int");
  private static final Set<String> LONG_TYPES =
      Set.of("long", "unsigned long", "long long", "unsigned long long");

  private Closed() {}

  /**
   * Whether a type is one of C's integer types. An enum is not: after {@code enum {A} e = A;}, the
   * compiler chooses whether {@code e - 1} is negative.
   */
  static boolean isInteger(DeclaredType type) {
    return type.derived().isEmpty() && hasIntegerBase(type);
  }

  /** As {@code int a[3]} is. */
  static boolean isArrayOfIntegers(DeclaredType type) {
    return type.derived().equals("[") && hasIntegerBase(type);
  }

  /** Whether the type, or that of its elements, is {@code int} or {@code unsigned}. */
  static boolean isInt(DeclaredType type) {
    return INT_TYPES.contains(type.base());
  }

  static boolean isLong(DeclaredType type) {
    return LONG_TYPES.contains(type.base());
  }

  static boolean fitsInt(DeclaredType type) {
    return isInt(type) || NARROW_TYPES.contains(type.base());
  }

  private static boolean hasIntegerBase(DeclaredType type) {
    return fitsInt(type) || isLong(type);
  }

  /** The reason for what the list does not name. */
  public static String lacks(String subject) {
    return "replay cannot vouch for " + subject;
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" ", -1));
  }
}
