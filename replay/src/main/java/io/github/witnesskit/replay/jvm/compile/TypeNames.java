package io.github.witnesskit.replay.jvm.compile;

import java.util.Locale;
import java.util.StringJoiner;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;

/** Writes the compiler's types as source text. */
public final class TypeNames {
  private TypeNames() {}

  /** A type as a cast can spell it, or else the nearest supertype that it can. */
  public static String spell(TypeMirror type) {
    if (type instanceof TypeVariable variable) {
      return isCapture(variable)
          ? spell(variable.getUpperBound())
          : variable.asElement().getSimpleName().toString();
    } else if (type.getKind() == TypeKind.INTERSECTION) {
      return spell(((IntersectionType) type).getBounds().get(0));
    } else if (type instanceof ArrayType array) {
      return spell(array.getComponentType()) + "[]";
    } else if (type instanceof DeclaredType declared) {
      return spellClass(declared);
    } else if (type.getKind().isPrimitive()) {
      return type.getKind().name().toLowerCase(Locale.ROOT);
    }
    return "java.lang.Object";
  }

  /** Such as {@code java.util.Map<java.lang.String,?>}. */
  private static String spellClass(DeclaredType type) {
    TypeElement element = (TypeElement) type.asElement();
    if (element.getNestingKind() == NestingKind.ANONYMOUS) {
      return spell(element.getSuperclass());
    }
    StringJoiner arguments = new StringJoiner(",", "<", ">").setEmptyValue("");
    for (TypeMirror argument : type.getTypeArguments()) {
      boolean hasNoName = isCapture(argument) || argument instanceof WildcardType;
      arguments.add(hasNoName ? "?" : spell(argument));
    }
    return element.getQualifiedName() + arguments.toString();
  }

  /** Whether the compiler has made a type up, as for the elements of a {@code List<?>}. */
  private static boolean isCapture(TypeMirror type) {
    return type instanceof TypeVariable variable
        && !SourceVersion.isIdentifier(variable.asElement().getSimpleName());
  }
}
