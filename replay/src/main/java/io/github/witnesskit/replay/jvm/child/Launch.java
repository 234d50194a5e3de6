package io.github.witnesskit.replay.jvm.child;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Loads the program with its libraries, and runs its {@code main} in the session that the hooks
 * serve.
 */
final class Launch extends URLClassLoader implements Runnable {
  /** The numbers of the classes that it has loaded. */
  final BitSet loaded = new BitSet();

  private final ProgramImage image;
  private @Nullable Method main;
  private boolean hasLastingState;

  /** The resettable classes, and the methods that reset the first of them. */
  private final List<Class<?>> resettable = new ArrayList<>();

  private final List<Method> resets = new ArrayList<>();

  Launch(ProgramImage image) {
    super(image.classPath, getPlatformClassLoader());
    this.image = image;
  }

  /** Makes its classes as new, and returns false if it cannot. */
  boolean reset() {
    try {
      // A reset may load further classes.
      for (int i = 0; i < resettable.size() && !hasLastingState; i++) {
        if (i == resets.size()) {
          resets.add(resettable.get(i).getDeclaredMethod(Wire.RESET));
          resets.get(i).setAccessible(true);
        }
        resets.get(i).invoke(null);
      }
      return !hasLastingState;
    } catch (ReflectiveOperationException | Error ofAnInitialiser) {
      return false;
    }
  }

  @Override
  public void run() {
    try {
      try {
        callMain(Class.forName(image.mainClass, false, this));
      } catch (InvocationTargetException e) {
        die(e.getTargetException());
      } catch (ReflectiveOperationException e) {
        throw Hooks.session().cut(image.mainClass.concat(" has no main method that can be called"));
      } catch (Error ofStaticInitialiser) {
        die(ofStaticInitialiser);
      }
    } catch (Session.Over over) {
      // The thread ends either way.
    }
  }

  /** The program's classes come first, which spares the parent's exception for each. */
  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    ProgramImage.Member member = image.member(name);
    if (member == null) {
      return super.loadClass(name, resolve);
    }
    Hooks.session().loading(member);
    synchronized (this) {
      Class<?> known = findLoadedClass(name);
      return known != null ? known : define(name, member);
    }
  }

  private Class<?> define(String name, ProgramImage.Member member) {
    hasLastingState |= member.state == Wire.State.LASTING;
    Class<?> defined = defineClass(name, member.bytes, 0, member.bytes.length);
    if (member.state == Wire.State.RESETTABLE) {
      resettable.add(defined);
    }
    return defined;
  }

  @Override
  public void setDefaultAssertionStatus(boolean enabled) {
    requireAssertions(enabled);
  }

  @Override
  public void setPackageAssertionStatus(String name, boolean enabled) {
    requireAssertions(enabled);
  }

  @Override
  public void setClassAssertionStatus(String name, boolean enabled) {
    requireAssertions(enabled);
  }

  @Override
  public void clearAssertionStatus() {
    requireAssertions(false);
  }

  /** In the copy each {@code assert} is an {@code if}, which the program cannot switch off. */
  private void requireAssertions(boolean enabled) {
    if (!enabled) {
      throw Hooks.session().cut("the program switches assertions off, which replay cannot follow");
    }
  }

  /** Finds a class on the class path. Nothing is known of what its code does. */
  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    Class<?> found = super.findClass(name);
    hasLastingState = true;
    Hooks.session().usesLibrary(name);
    return found;
  }

  private static void die(Throwable thrown) {
    Hooks.session().throwables.uncaught(thrown);
    Thread thread = Thread.currentThread();
    try {
      thread.getUncaughtExceptionHandler().uncaughtException(thread, thrown);
    } catch (RuntimeException | Error ofTheHandler) {
      // A JVM ignores it too.
    }
  }

  /** Since Java 25, main may lack its parameter. One that has it comes first, also if inherited. */
  private static Method findMain(Class<?> type) throws NoSuchMethodException {
    for (Class<?>[] parameters : new Class<?>[][] {{String[].class}, {}}) {
      for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
        for (Method method : owner.getDeclaredMethods()) {
          if (mayBeMain(method) && Arrays.equals(method.getParameterTypes(), parameters)) {
            return method;
          }
        }
      }
    }
    throw new NoSuchMethodException("main");
  }

  private static boolean mayBeMain(Method method) {
    return method.getName().equals("main")
        && method.getReturnType() == void.class
        && !Modifier.isPrivate(method.getModifiers());
  }

  /** Since Java 25, main may be a method of an instance. */
  private void callMain(Class<?> type) throws ReflectiveOperationException {
    if (main == null) {
      main = findMain(type);
    }
    Class.forName(type.getName(), true, type.getClassLoader());
    Object instance = null;
    if (!Modifier.isStatic(main.getModifiers())) {
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      instance = constructor.newInstance();
    }
    main.setAccessible(true);
    if (main.getParameterCount() == 0) {
      main.invoke(instance);
    } else {
      main.invoke(instance, (Object) new String[0]);
    }
  }
}
