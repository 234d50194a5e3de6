package io.github.witnesskit.replay.jvm.purity;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The syntax, and the members of the JDK, that do the same in every run. All else is open.
 *
 * <p>A closed run has only such objects of the JDK as these members make. So {@code Iterator.next}
 * is closed: no listed member makes a collection whose order is unspecified. To keep that true,
 * list no member that returns what an object's {@code hashCode}, {@code toString} or {@code equals}
 * says, and none that shows a throwable's message, in which such a text may be.
 */
public final class ClosedList {
  /**
   * Classes, a colon, and members that they declare. A name without parameters stands for all its
   * overloads. The manual repeats this text.
   */
  public static final String MEMBERS =
      """
      Object Enum Record: new
      Enum: name ordinal compareTo
      Boolean: TRUE FALSE booleanValue parseBoolean valueOf equals compare
      Byte Short Integer Long Float Double Number: byteValue shortValue intValue longValue floatValue doubleValue
      Byte Short Integer Long Float Double Character: valueOf equals compare compareTo
      Integer Long: parseInt parseLong toString toHexString toBinaryString hashCode min max sum signum bitCount
      Float Double: parseFloat parseDouble isNaN isInfinite isFinite floatToIntBits doubleToLongBits
      Character: charValue toString
      Math StrictMath: abs min max signum floor ceil round sqrt floorDiv floorMod
      Math StrictMath: addExact subtractExact multiplyExact negateExact toIntExact
      String: new() new(String) new(char[]) valueOf(boolean) valueOf(char) valueOf(int) valueOf(long) valueOf(char[])
      String: equals compareTo hashCode isEmpty contains startsWith endsWith indexOf lastIndexOf
      String: toString substring concat replace trim repeat split toCharArray
      String CharSequence AbstractStringBuilder: length charAt
      StringBuilder: new append(String) append(boolean) append(char) append(int) append(long) reverse toString
      Throwable Exception RuntimeException Error AssertionError java.io.IOException: new
      IllegalArgumentException IllegalStateException UnsupportedOperationException ArithmeticException: new
      NullPointerException IndexOutOfBoundsException ArrayIndexOutOfBoundsException NumberFormatException: new
      Throwable: printStackTrace()
      System: out err arraycopy exit
      Runtime: getRuntime halt
      java.io.PrintStream: print println printf flush
      java.util.Arrays: fill copyOf copyOfRange asList sort(int[]) sort(long[]) sort(char[])
      java.util.Objects: isNull nonNull requireNonNull
      java.util.ArrayList java.util.LinkedList: new
      java.util.List java.util.ArrayList java.util.LinkedList: of add get set remove(int) size isEmpty clear iterator
      java.util.Iterator: hasNext next
      Comparable Runnable: compareTo run
      java.util.function.Supplier java.util.function.IntSupplier java.util.function.Consumer: get getAsInt accept
      java.util.function.Function java.util.function.BiFunction java.util.function.Predicate: apply test
      """;

  /** The names of javac's kinds of trees. {@link OpenUses} narrows some of them. */
  private static final Set<String> SYNTAX =
      Set.copyOf(
          words(
              """
              CLASS INTERFACE ENUM RECORD METHOD VARIABLE MODIFIERS TYPE_PARAMETER
              PRIMITIVE_TYPE ARRAY_TYPE PARAMETERIZED_TYPE UNION_TYPE INTERSECTION_TYPE ANNOTATED_TYPE
              UNBOUNDED_WILDCARD EXTENDS_WILDCARD SUPER_WILDCARD
              BLOCK EMPTY_STATEMENT EXPRESSION_STATEMENT LABELED_STATEMENT IF SWITCH SWITCH_EXPRESSION
              CASE CONSTANT_CASE_LABEL DEFAULT_CASE_LABEL WHILE_LOOP DO_WHILE_LOOP FOR_LOOP
              ENHANCED_FOR_LOOP BREAK CONTINUE RETURN YIELD ASSERT THROW TRY CATCH
              IDENTIFIER MEMBER_SELECT ARRAY_ACCESS METHOD_INVOCATION NEW_CLASS NEW_ARRAY PARENTHESIZED
              LAMBDA_EXPRESSION MEMBER_REFERENCE TYPE_CAST INSTANCE_OF BINDING_PATTERN
              BOOLEAN_LITERAL CHAR_LITERAL INT_LITERAL LONG_LITERAL FLOAT_LITERAL DOUBLE_LITERAL
              STRING_LITERAL NULL_LITERAL CONDITIONAL_EXPRESSION CONDITIONAL_AND CONDITIONAL_OR
              PREFIX_INCREMENT PREFIX_DECREMENT POSTFIX_INCREMENT POSTFIX_DECREMENT
              UNARY_PLUS UNARY_MINUS BITWISE_COMPLEMENT LOGICAL_COMPLEMENT
              PLUS MINUS MULTIPLY DIVIDE REMAINDER AND OR XOR LEFT_SHIFT RIGHT_SHIFT UNSIGNED_RIGHT_SHIFT
              EQUAL_TO NOT_EQUAL_TO LESS_THAN LESS_THAN_EQUAL GREATER_THAN GREATER_THAN_EQUAL
              ASSIGNMENT PLUS_ASSIGNMENT MINUS_ASSIGNMENT MULTIPLY_ASSIGNMENT DIVIDE_ASSIGNMENT
              REMAINDER_ASSIGNMENT AND_ASSIGNMENT OR_ASSIGNMENT XOR_ASSIGNMENT LEFT_SHIFT_ASSIGNMENT
              RIGHT_SHIFT_ASSIGNMENT UNSIGNED_RIGHT_SHIFT_ASSIGNMENT
              """));

  /** The types whose text is closed. That of a {@code double} has changed with Java 19. */
  private static final Set<String> TEXTS =
      Set.copyOf(
          words(
              "boolean byte short char int long Boolean Byte Short Character Integer Long String"));

  /** Such as {@code Math.abs} and {@code java.util.List.remove(int)}. */
  private static final Set<String> QUALIFIED_MEMBERS = qualifiedMembers();

  private ClosedList() {}

  static boolean hasSyntax(String kind) {
    return SYNTAX.contains(kind);
  }

  static boolean hasTextOf(String type) {
    return TEXTS.contains(shortened(type));
  }

  /**
   * Whether a member is listed.
   *
   * @param parameters such as {@code (java.lang.String,int)}; empty for a field
   */
  static boolean hasMember(String owner, String name, String parameters) {
    String member = shortened(owner) + "." + name;
    return QUALIFIED_MEMBERS.contains(member)
        || QUALIFIED_MEMBERS.contains(member + shortened(parameters));
  }

  private static String shortened(String types) {
    return types.replace("java.lang.", "");
  }

  private static Set<String> qualifiedMembers() {
    Set<String> members = new HashSet<>();
    for (String row : MEMBERS.lines().toList()) {
      int colon = row.indexOf(':');
      for (String owner : words(row.substring(0, colon))) {
        for (String member : words(row.substring(colon + 1))) {
          members.add(owner + "." + member);
        }
      }
    }
    return members;
  }

  private static List<String> words(String text) {
    return List.of(text.strip().replace('\n', ' ').split(" ", -1));
  }
}
