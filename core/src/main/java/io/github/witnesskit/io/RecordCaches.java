package io.github.witnesskit.io;

import static java.lang.invoke.MethodType.methodType;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.runtime.ObjectMethods;

/**
 * Keeps Java 17 from holding on to the library's class loader.
 *
 * <p>That JDK makes a record's {@code equals} and {@code hashCode} when they are first called, and
 * remembers the latest such record in static fields (JDK-8078641). Many of our keys are records. So
 * a job of the API ends by having both methods made for {@code String}, which takes their place.
 */
public final class RecordCaches {
  private static final int FIRST_MENDED_JAVA = 18;

  /** The body of a method of the API. */
  public interface Work<T> {
    T run() throws IOException;
  }

  private RecordCaches() {}

  public static <T> T clearedAfter(Work<T> work) throws IOException {
    try {
      return work.run();
    } finally {
      clear();
    }
  }

  /**
   * Costs nothing where the library is on the class path or module path, and so is never unloaded.
   */
  public static void clear() {
    boolean canBeUnloaded =
        !ClassLoader.getSystemClassLoader().equals(RecordCaches.class.getClassLoader());
    if (canBeUnloaded && Runtime.version().feature() < FIRST_MENDED_JAVA) {
      make("equals", methodType(boolean.class, String.class, Object.class));
      make("hashCode", methodType(int.class, String.class));
    }
  }

  private static void make(String method, MethodType type) {
    MethodHandle component = MethodHandles.identity(String.class);
    try {
      ObjectMethods.bootstrap(
          MethodHandles.lookup(), method, type, String.class, "text", component);
    } catch (Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }
}
