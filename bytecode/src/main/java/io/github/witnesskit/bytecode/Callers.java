package io.github.witnesskit.bytecode;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.StackWalker.StackFrame;
import java.net.URLClassLoader;
import java.util.Iterator;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the site of the nondet call that is running, for a tool that has its own {@code Verifier}.
 *
 * <pre>{@code
 * class Verifier {
 *   static final Callers callers = new Callers();
 *   static Witnesses witnesses;
 *
 *   public static int nondetInt() {
 *     int value = new Random().nextInt();
 *     witnesses.returned(Value.of(value), callers.site());
 *     return value;
 *   }
 * }
 * }</pre>
 *
 * <p>The caller's class file comes from its class loader, and is read once, so keep the instance. A
 * frame's offset counts only where the running class is known to be that file: its loader is the
 * class path's or a plain {@link URLClassLoader}, and the JVM has no agent. Elsewhere the site is
 * the frame's line. Safe for several threads.
 */
public final class Callers {
  private final StackWalker walker =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private final ClassValue<Optional<CompiledClass>> classes = new Loaded();

  private final Agents agents = new Agents();

  public Callers() {}

  /**
   * The site from which this thread called {@code Verifier}. Frames of the JDK, which lie between
   * the two after a method reference, are passed over.
   *
   * @throws IllegalStateException if no method of SV-COMP's {@code Verifier} is on the stack
   */
  public CallSite.InClass site() {
    return walker.walk(this::callerOfVerifier);
  }

  /**
   * The site of a frame that is calling a nondet method.
   *
   * @param frame from a walker that {@linkplain StackWalker.Option#RETAIN_CLASS_REFERENCE retains
   *     classes}
   * @param function the method of {@code Verifier} that it calls, such as {@code nondetInt}
   */
  public CallSite.InClass site(StackFrame frame, String function) {
    requireNonNull(function);
    String name = frame.getMethodName() + frame.getDescriptor();
    return exact(frame, name, function)
        .orElseGet(() -> CallSite.of(frame.toStackTraceElement()).inMethod(name));
  }

  private Optional<CallSite.InClass> exact(StackFrame frame, String name, String function) {
    if (agents.mayBePresent()) {
      return Optional.empty();
    }
    CompiledClass compiled = classes.get(frame.getDeclaringClass()).orElse(null);
    if (compiled == null) {
      return Optional.empty();
    }
    try {
      CompiledMethod method = compiled.method(name);
      int offset = frame.getByteCodeIndex();
      return method.nondetAt(offset).equals(Optional.of(function))
          ? Optional.of(method.site(offset)).filter(site -> site.line() == frame.getLineNumber())
          : Optional.empty();
    } catch (InputException otherCodeRuns) {
      return Optional.empty();
    }
  }

  private CallSite.InClass callerOfVerifier(Stream<StackFrame> stack) {
    StackFrame called = null;
    for (Iterator<StackFrame> frames = stack.iterator(); frames.hasNext(); ) {
      StackFrame frame = frames.next();
      if (frame.getClassName().equals(CompiledClass.VERIFIER)) {
        called = frame;
      } else if (called != null && !isInJdk(frame.getDeclaringClass())) {
        return site(frame, called.getMethodName());
      }
    }
    if (called == null) {
      throw new IllegalStateException("no method of " + CompiledClass.VERIFIER + " is running");
    }
    // A thread of the JDK ran a method reference, so the stack has nothing of the program.
    return CallSite.inClass(called.getClassName(), called.getFileName(), -1);
  }

  private static boolean isInJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
  }

  /** Any other loader, also a subclass of these, may change the bytes that it has read. */
  private static boolean definesFilesUnchanged(@Nullable ClassLoader loader) {
    if (loader == null) {
      return false;
    }
    return loader.getClass() == URLClassLoader.class
        || loader.getClass().getName().equals("jdk.internal.loader.ClassLoaders$AppClassLoader");
  }

  private static final class Loaded extends ClassValue<Optional<CompiledClass>> {
    @Override
    protected Optional<CompiledClass> computeValue(Class<?> type) {
      if (!definesFilesUnchanged(type.getClassLoader())) {
        return Optional.empty();
      }
      String name = type.getName().replace('.', '/');
      try (InputStream in = type.getResourceAsStream("/" + name + ".class")) {
        return in == null ? Optional.empty() : Optional.of(CompiledClass.read(in, name));
      } catch (IOException e) {
        return Optional.empty();
      }
    }
  }
}
