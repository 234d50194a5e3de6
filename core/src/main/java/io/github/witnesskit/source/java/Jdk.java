package io.github.witnesskit.source.java;

import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;

/** The classes of the JDK that this library runs on. None is initialised. */
final class Jdk {
  private Jdk() {}

  static Binding type(String binaryName) {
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
    return type != null && Modifier.isPublic(type.getModifiers()) ? found : Binding.NONE;
  }

  static Stream<String> packages() {
    return ModuleLayer.boot().modules().stream()
        .filter(module -> module.getName().startsWith("java."))
        .flatMap(module -> module.getPackages().stream());
  }

  /** A member that a class declares itself, and that code in another package can use. */
  static Binding member(Class<?> type, Namespace space, String name) {
    if (space == Namespace.TYPE) {
      Binding found = type(type.getName() + "$" + name);
      Class<?> inner = found.jdk();
      return inner != null && isVisible(inner.getModifiers()) ? found : Binding.NONE;
    }
    Member[] members =
        space == Namespace.VARIABLE ? type.getDeclaredFields() : type.getDeclaredMethods();
    return Stream.of(members).anyMatch(m -> m.getName().equals(name) && isVisible(m.getModifiers()))
        ? Binding.of(type)
        : Binding.NONE;
  }

  static List<Binding> supertypes(Class<?> type) {
    return Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
        .map(Binding::of)
        .toList();
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }
}
