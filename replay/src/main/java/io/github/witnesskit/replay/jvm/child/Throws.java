package io.github.witnesskit.replay.jvm.child;

import io.github.witnesskit.replay.jvm.child.Wire.Cause;
import io.github.witnesskit.replay.jvm.child.Wire.LogEntry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Knows where throwables were thrown, and logs those that violate the property. */
final class Throws {
  /** A throwable stays in flight only while {@code finally} blocks throw and handle others. */
  private static final int REMEMBERED = 256;

  private static final int MAX_HANDLED = 1000;
  private static final int MAX_FRAMES = 64;

  /** Whether a throwable of the last segment may be in flight, and so have matched already. */
  boolean mayHaveViolated;

  private final Session session;
  private final ProgramImage image;
  private final Journal journal;
  private final Deque<Throw> recent = new ArrayDeque<>();
  private @Nullable Throw lastLogged;
  private @Nullable Throwable lastUncaught;
  private int handled;

  Throws(Session session, ProgramImage image, Journal journal) {
    this.session = session;
    this.image = image;
    this.journal = journal;
  }

  /** An assertion that fails violates the property, even if the program catches its error. */
  Throw failing(int place) {
    synchronized (session) {
      session.admit();
      Throw event = session.now(place, new Throwable());
      event.isAssertion = true;
      if (image.violates(AssertionError.class)) {
        boolean arrived = session.isTarget(place);
        if (arrived || ++handled <= MAX_HANDLED) {
          log(LogEntry.FAILURE, event, AssertionError.class);
        } else if (handled == MAX_HANDLED + 1) {
          journal.note(LogEntry.DOUBT, "more assertions failed than replay lists");
        }
        if (arrived) {
          session.doom();
        }
      }
      return event;
    }
  }

  /** The error of an assertion, once its message is known. */
  AssertionError failed(Throw event, AssertionError error) {
    synchronized (session) {
      if (event == lastLogged) {
        logMessage(error.getMessage());
      }
      session.admit();
      remember(event, error);
      return error;
    }
  }

  /** Sees a throw statement. The error of an assertion keeps the place of that assertion. */
  void thrown(Throwable thrown, int place) {
    synchronized (session) {
      session.admit();
      Throw before = find(thrown);
      if (before != null && before.isAssertion) {
        remember(before, thrown);
        return;
      }
      Throw event = session.now(place, new Throwable());
      event.isRepeated = before != null;
      remember(event, thrown);
    }
  }

  /**
   * Sees the throw in {@code catch (Exception e) { throw e; }}, which goes on with an earlier one.
   */
  void passedOn(Throwable thrown, int place) {
    synchronized (session) {
      session.admit();
      Throw caught = find(thrown);
      if (caught == null) {
        caught = session.now(Wire.NONE, thrown);
      }
      if (caught.isAssertion) {
        remember(caught, thrown);
        return;
      }
      Throw event = session.now(place, new Throwable());
      event.isRepeated = caught.isRepeated;
      event.origin = caught.first();
      remember(event, thrown);
    }
  }

  /** Sees a throwable before the code that runs while it is in flight. */
  void unwinds(Throwable thrown) {
    if (!image.violates(thrown.getClass())) {
      return;
    }
    synchronized (session) {
      if (find(thrown) == null) {
        remember(session.now(Wire.NONE, thrown), thrown);
      }
      mayHaveViolated |= session.follower.isInLastSegment();
    }
  }

  /** Sees a throwable that ends a thread. */
  @SuppressWarnings("ReferenceEquality") // A throwable's equals is the program's code.
  void uncaught(Throwable throwable) {
    Throwable thrown = unwrapped(throwable);
    synchronized (session) {
      session.admit();
      if (thrown == lastUncaught) {
        return;
      }
      lastUncaught = thrown;
      if (thrown instanceof VirtualMachineError || thrown instanceof LinkageError) {
        throw session.cut("the program ran into a ".concat(thrown.getClass().getName()));
      }
      Throw found = find(thrown);
      Throw event = found == null ? session.now(Wire.NONE, thrown) : found;
      if (image.violates(thrown.getClass())) {
        logViolation(event, thrown);
        throw session.stop(Cause.VIOLATED, 0, Wire.ANY);
      }
      log(LogEntry.DEATH, event, thrown.getClass());
    }
  }

  /** What has left a static initialiser. An error that the program throws itself hides nothing. */
  private Throwable unwrapped(Throwable thrown) {
    if (thrown.getClass() != ExceptionInInitializerError.class) {
      return thrown;
    }
    Throwable cause = thrown.getCause();
    synchronized (session) {
      return cause == null || find(thrown) != null ? thrown : cause;
    }
  }

  private void logViolation(Throw event, Throwable thrown) {
    Throw origin = event.first();
    if (event.isRepeated) {
      journal.note(LogEntry.DOUBT, "the throwable was thrown at several places");
    } else if (origin.passed != session.now(Wire.NONE, thrown).passed) {
      journal.note(LogEntry.DOUBT, "the run passed a waypoint while the throwable was in flight");
    }
    session.doom();
    if (event != origin) {
      log(LogEntry.FAILURE, event, thrown.getClass());
    }
    if (origin == lastLogged) {
      return;
    }
    log(LogEntry.FAILURE, origin, thrown.getClass());
    try {
      logMessage(thrown.getMessage());
    } catch (RuntimeException | Error ofTheProgram) {
      // The violation has no message, then.
    }
  }

  private void logMessage(@Nullable String message) {
    if (message != null && !session.isOver()) {
      journal.note(LogEntry.MESSAGE, message);
    }
  }

  private void log(LogEntry entry, Throw event, Class<?> throwable) {
    List<String> classes = new ArrayList<>();
    for (Class<?> type = throwable; type != Object.class; type = type.getSuperclass()) {
      classes.add(type.getName());
    }
    List<StackTraceElement> frames = new ArrayList<>();
    boolean afterTask = true;
    for (StackTraceElement frame : event.stack.getStackTrace()) {
      // Of each stretch of other frames, the first tells who made or called the task's part.
      boolean inTask = image.isInTask(frame);
      boolean tells = inTask || afterTask;
      if (tells && frames.size() < MAX_FRAMES) {
        frames.add(frame);
      }
      afterTask = inTask;
    }
    journal.thrown(entry, event, classes, frames);
    lastLogged = event;
  }

  private void remember(Throw event, Throwable thrown) {
    event.thrown = thrown;
    recent.addFirst(event);
    if (recent.size() > REMEMBERED) {
      recent.removeLast();
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private @Nullable Throw find(Throwable thrown) {
    for (Throw event : recent) {
      if (event.thrown == thrown) {
        return event;
      }
    }
    return null;
  }
}
