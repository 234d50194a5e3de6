package io.github.witnesskit.source.java.names;

import com.github.javaparser.ast.type.TypeParameter;
import java.lang.reflect.ParameterizedType;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an expression's type. A type variable is unknown, so javac adds no cast to an
 * expression whose type is known.
 */
public final class StaticType {
  private static final Set<Class<?>> BOXES =
      Set.of(
          Boolean.class,
          Byte.class,
          Short.class,
          Character.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class);

  public static final StaticType UNKNOWN = new StaticType(Binding.UNKNOWN, null);

  /** Any primitive type, or {@code void}. */
  static final StaticType PRIMITIVE = new StaticType(Binding.UNKNOWN, null);

  static final StaticType VOID = new StaticType(Binding.UNKNOWN, null);

  /** {@code float} or {@code double}. */
  public static final StaticType FLOATING = new StaticType(Binding.UNKNOWN, null);

  /** A primitive type or String: that of a sum with an unknown operand. */
  static final StaticType SUM = new StaticType(Binding.UNKNOWN, null);

  static final StaticType STRING = of(Binding.of(String.class));

  private final Binding declaration;
  private final @Nullable StaticType element;

  private StaticType(Binding declaration, @Nullable StaticType element) {
    this.declaration = declaration;
    this.element = element;
  }

  static StaticType of(Binding type) {
    return type.isResolved() ? new StaticType(type, null) : UNKNOWN;
  }

  static StaticType of(java.lang.reflect.Type type) {
    if (type instanceof ParameterizedType generic) {
      return of(generic.getRawType());
    }
    if (!(type instanceof Class<?> plain)) {
      return UNKNOWN;
    }
    if (plain == void.class) {
      return VOID;
    }
    if (plain == float.class || plain == double.class) {
      return FLOATING;
    }
    if (plain.isPrimitive()) {
      return PRIMITIVE;
    }
    if (plain.isArray()) {
      return of(plain.getComponentType()).array();
    }
    return of(Binding.of(plain));
  }

  StaticType array() {
    return isKnown() ? new StaticType(Binding.UNKNOWN, this) : UNKNOWN;
  }

  /** What is known of an expression that has this type or another. */
  StaticType or(StaticType other) {
    if (equals(other) || declaration.isSameAs(other.declaration)) {
      return this;
    }
    if (element != null && other.element != null) {
      return element.or(other.element).array();
    }
    if (isPrimitive() && other.isPrimitive()) {
      return PRIMITIVE;
    }
    return UNKNOWN;
  }

  /** Its class or interface, in which members are looked up. */
  public Binding declaration() {
    return declaration;
  }

  /** Unknown unless this is an array. */
  public StaticType element() {
    return element == null ? UNKNOWN : element;
  }

  public boolean isKnown() {
    return !equals(UNKNOWN);
  }

  public boolean isPrimitive() {
    return equals(PRIMITIVE) || equals(FLOATING) || equals(VOID);
  }

  /** Whether a value of it becomes text without a call of {@code toString}. */
  public boolean isPrimitiveOrString() {
    return isPrimitive() || equals(SUM) || declaration.is(String.class);
  }

  /** Whether it is known to hold no primitive value, no box and no String. */
  boolean isOtherObject() {
    Class<?> jdk = declaration.jdk();
    if (jdk != null) {
      // An Object, a Number or a Comparable can hold one.
      return !jdk.isAssignableFrom(String.class) && BOXES.stream().noneMatch(jdk::isAssignableFrom);
    }
    if (element != null) {
      return true;
    }
    return declaration.node() != null && !(declaration.node() instanceof TypeParameter);
  }

  public boolean mayBeBox() {
    Class<?> jdk = declaration.jdk();
    if (jdk == null) {
      return !isKnown();
    }
    return BOXES.contains(jdk);
  }
}
