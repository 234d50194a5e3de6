package io.github.witnesskit.source.java.names;

import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.TypeVariable;
import java.util.List;
import java.util.stream.Stream;

/** The classes of the JDK that this library runs on. None is initialised. */
public final class Jdk {
  private Jdk() {}

  public static Binding type(String binaryName) {
    try {
      return Binding.of(Class.forName(binaryName, false, ClassLoader.getPlatformClassLoader()));
    } catch (ClassNotFoundException | LinkageError notInTheJdk) {
      return Binding.NONE;
    }
  }

  /** A top-level class that a program can use. */
  static Binding publicType(String name) {
    Binding found = type(name);
    Class<?> type = found.jdk();
    if (type == null || !Modifier.isPublic(type.getModifiers())) {
      return Binding.NONE;
    }
    return found;
  }

  static Stream<String> packages() {
    return ModuleLayer.boot().modules().stream()
        .filter(module -> module.getName().startsWith("java."))
        .flatMap(module -> module.getPackages().stream());
  }

  /** A member that a class declares itself, and that code in another package can use. */
  static Binding member(Class<?> type, Namespace space, String name) {
    if (space == Namespace.TYPE) {
      for (Class<?> inner : type.getDeclaredClasses()) {
        if (inner.getSimpleName().equals(name) && isVisible(inner.getModifiers())) {
          return Binding.of(inner);
        }
      }
      return Binding.NONE;
    }
    Member[] members =
        space == Namespace.VARIABLE ? type.getDeclaredFields() : type.getDeclaredMethods();
    for (Member member : members) {
      if (isVisibleAs(member, name)) {
        return Binding.of(type);
      }
    }
    return Binding.NONE;
  }

  /** A field that {@link #member} has found. */
  static Field field(Class<?> type, String name) {
    try {
      return type.getDeclaredField(name);
    } catch (NoSuchFieldException e) {
      throw new IllegalArgumentException(name, e);
    }
  }

  /** The methods of a name that a class's source declares, and that a program can call. */
  static List<Method> methods(Class<?> type, String name) {
    return Stream.of(type.getDeclaredMethods())
        .filter(m -> isVisibleAs(m, name) && !m.isSynthetic())
        .toList();
  }

  /** Whether a method declares that it throws a type that its caller chooses. */
  public static boolean throwsWhatItIsGiven(String className, String method) {
    Class<?> type = type(className).jdk();
    if (type == null) {
      return false;
    }
    return methods(type, method).stream()
        .flatMap(m -> Stream.of(m.getGenericExceptionTypes()))
        .anyMatch(TypeVariable.class::isInstance);
  }

  /** Whether the JVM may raise a throwable in any code, as it does when it is out of memory. */
  public static boolean isErrorOfTheJvm(String className) {
    Class<?> type = type(className).jdk();
    if (type == null) {
      return false;
    }
    return VirtualMachineError.class.isAssignableFrom(type)
        || LinkageError.class.isAssignableFrom(type);
  }

  static List<Binding> supertypes(Class<?> type) {
    return Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
        .map(Binding::of)
        .toList();
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }

  private static boolean isVisibleAs(Member member, String name) {
    return member.getName().equals(name) && isVisible(member.getModifiers());
  }
}
