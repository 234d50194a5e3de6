package io.github.witnesskit.replay.jvm.child;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.replay.jvm.child.Wire.Cause;
import java.lang.Thread.UncaughtExceptionHandler;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the copy of the program and its Verifier call. A probe is the expression {@code
 * visit(isSpent(7) || close(open(7) & (asks(0) && is(x > 0)) & ...))}, which fits wherever its
 * conditions do.
 */
public class Hooks {
  private static final ThreadLocal<@Nullable Object> KEPT = new ThreadLocal<>();
  private static volatile @Nullable Session session;

  /**
   * By probe, whether the script is done with it. That stays so for the rest of the run, so a
   * thread that reads an older value only makes a visit in vain.
   */
  private static boolean[] spent = {};

  protected Hooks() {}

  static void serve(Session served) {
    spent = served.follower.spent;
    session = served;
  }

  static Session session() {
    return requireNonNull(session);
  }

  /** A boolean, an integer or a char, by the letter of its descriptor. */
  public static long bits(char type) {
    return session().input(type).bitsFor(type);
  }

  public static double real(char type) {
    return session().input(type).real();
  }

  /** A String that, like a real input, is identical with no other. */
  public static @Nullable String text() {
    String text = session().input('L').text();
    return text == null ? null : new String(text.toCharArray());
  }

  public static void assume(boolean condition) {
    if (!condition) {
      throw session().assumeFailed();
    }
  }

  /** Stands in for {@code System.exit}. */
  @SuppressWarnings("DoNotCallSuggester") // It never returns, like the method that it replaces.
  public static void exit(int status) {
    throw session().stop(Cause.EXITED, status, Wire.ANY);
  }

  /** An assertion without a message has failed. */
  public static AssertionError failed(int place) {
    return session().throwables.failed((Throw) failing(place), inCaller(new AssertionError()));
  }

  /** An assertion has failed, and its message comes next. */
  public static Object failing(int place) {
    return session().throwables.failing(place);
  }

  public static AssertionError failed(Object failing, @Nullable Object message) {
    return session().throwables.failed((Throw) failing, inCaller(new AssertionError(message)));
  }

  public static <T extends @Nullable Throwable> T thrown(T thrown, int place) {
    if (thrown != null) {
      session().throwables.thrown(thrown, place);
    }
    return thrown;
  }

  /** A handler throws its own parameter. */
  public static void passedOn(@Nullable Throwable thrown, int place) {
    if (thrown != null) {
      session().throwables.passedOn(thrown, place);
    }
  }

  /** A handler has caught a throwable. If a plain run might not have had it, the run ends. */
  public static void caught(Throwable thrown) {
    boolean isOfInitialiser = thrown instanceof ExceptionInInitializerError;
    if (thrown instanceof VirtualMachineError
        || (thrown instanceof LinkageError && !isOfInitialiser)) {
      throw session().cut("the program ran into a ".concat(thrown.getClass().getName()));
    }
  }

  /** A throwable is about to pass a {@code finally}, or to have resources closed. */
  public static void unwinds(Throwable thrown) {
    caught(thrown);
    session().throwables.unwinds(thrown);
  }

  /** A handler of uncaught exceptions that lets replay see them first. */
  public static Thread.UncaughtExceptionHandler handler(
      Thread.@Nullable UncaughtExceptionHandler handler) {
    return new LastHandler(handler);
  }

  /** A method named {@code uncaughtException} begins. It counts if the JVM has called it. */
  public static void handling(@Nullable Object thrown) {
    StackTraceElement[] stack = new Throwable().getStackTrace();
    if (thrown instanceof Throwable throwable
        && stack[stack.length - 1].getMethodName().equals("dispatchUncaughtException")) {
      session().throwables.uncaught(throwable);
    }
  }

  /** Gives a stack trace the user's own lines. Any other value stays as it is. */
  public static <T extends @Nullable Object> T inOwnLines(T value) {
    if (value instanceof StackTraceElement[] frames) {
      for (int i = 0; i < frames.length; i++) {
        if (frames[i] != null) {
          frames[i] = session().image.inOwnLines(frames[i]);
        }
      }
    }
    return value;
  }

  /** True, but no constant. */
  public static boolean always() {
    return true;
  }

  /** Whether no waypoint or claim is left for a probe, so that a visit would do nothing. */
  public static boolean isSpent(int probe) {
    return spent[probe];
  }

  /** Makes a statement of a visit. */
  public static boolean visit(boolean made) {
    return true;
  }

  /** Begins the visit of a probe. */
  public static boolean open(int probe) {
    session().open(new ProbeVisit(probe));
    return true;
  }

  /** The same, at a call that starts the kept thread. */
  public static boolean starts(int probe) {
    ProbeVisit visit = new ProbeVisit(probe);
    visit.started = kept() instanceof Thread thread ? thread : null;
    session().open(visit);
    return true;
  }

  /** The same, at a branch that has gone this way. */
  public static boolean branch(int probe, boolean way) {
    session().open(new ProbeVisit(probe, way, false));
    return true;
  }

  /** Opens the probe of a switch on the kept value. */
  public static boolean choose(int probe, @Nullable Object... labels) {
    Object value = ProbeVisit.comparable(kept());
    boolean matches = false;
    for (Object label : labels) {
      matches |= Objects.equals(value, ProbeVisit.comparable(label));
    }
    session().open(new ProbeVisit(probe, value, !matches));
    return true;
  }

  /** Whether the script needs the value of a condition at this visit. */
  public static boolean asks(int condition) {
    return session().asks(condition);
  }

  /** Reports the value of the condition that was asked for. */
  public static boolean is(boolean value) {
    session().evaluated(value);
    return value;
  }

  /** Reports that the claim which was asked for has thrown. It then counts as true. */
  public static boolean threw(RuntimeException thrown) {
    session().claimThrew(thrown);
    return true;
  }

  /** Throws again what an earlier value has thrown, and is true if there is no such thing. */
  public static boolean had(@Nullable RuntimeException thrown) {
    if (thrown != null) {
      throw thrown;
    }
    return true;
  }

  /** Whether this visit ends the run at a condition, whose variables then come next. */
  public static boolean endsAt(int condition) {
    return session().endsAt(condition);
  }

  public static boolean shows(String name, @Nullable Object value) {
    session().show(name, value);
    return true;
  }

  /** Closes a probe, once its argument has opened it and evaluated its conditions. */
  public static boolean close(boolean evaluated) {
    session().close();
    return true;
  }

  /** Keeps a value for the probe that follows. */
  public static <T extends @Nullable Object> T keep(int probe, T value) {
    if (!isSpent(probe)) {
      KEPT.set(value);
    }
    return value;
  }

  public static @Nullable Object kept() {
    return KEPT.get();
  }

  /** A value, and then a probe. */
  public static <T extends @Nullable Object> T first(T value, boolean probe) {
    return value;
  }

  /** A probe, and then a value. */
  public static <T extends @Nullable Object> T second(boolean probe, T value) {
    return value;
  }

  /** Takes this class's frame off an error that it has made. */
  private static AssertionError inCaller(AssertionError error) {
    StackTraceElement[] stack = error.getStackTrace();
    error.setStackTrace(Arrays.copyOfRange(stack, 1, stack.length));
    return error;
  }

  /** Sees what no thread catches, before the program's own handler does. */
  private static final class LastHandler implements UncaughtExceptionHandler {
    private final @Nullable UncaughtExceptionHandler own;

    LastHandler(@Nullable UncaughtExceptionHandler own) {
      this.own = own;
    }

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
      try {
        Hooks.handling(thrown);
        if (own != null) {
          own.uncaughtException(thread, thrown);
        }
      } catch (Session.Over over) {
        // The thread ends either way.
      }
    }
  }
}
