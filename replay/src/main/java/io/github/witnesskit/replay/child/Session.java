package io.github.witnesskit.replay.child;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.replay.child.Script.Site;
import io.github.witnesskit.replay.child.Script.Step;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Hands out a script's values, and logs what the program does for the parent's {@code Trace}. Each
 * line is written at once, as the program may halt at any time.
 */
final class Session {
  private static final int MAX_CAUGHT_FAILURES = 1000;
  private static final int MAX_FRAMES = 16;

  /** A JVM cuts a stack trace after so many frames. */
  private static final int JVM_FRAMES = 1024;

  /** The frames between an assertion and {@link #isFromCondition}, the latter included. */
  private static final int OWN_FRAMES = 3;

  private final Script script;
  private final FileOutputStream log;
  private final Map<Throwable, Site> assertions = new WeakHashMap<>();
  private int taken;
  private int open;
  private int failures;

  Session(Script script, FileOutputStream log) {
    this.script = script;
    this.log = log;
    log("started");
  }

  /** The step whose value a call returns, or null if the call is left open. */
  synchronized @Nullable Step call(int number, char type) {
    Site site = number == Inputs.INDIRECT ? origin(new Throwable()) : script.sites().get(number);
    Step step = taken < script.steps().size() ? script.steps().get(taken) : null;
    String call = site.file() + " " + site.line() + " " + site.column() + " " + type;
    if (step != null && step.pattern().matches(site)) {
      if (step.types().indexOf(type) >= 0) {
        log("given " + call);
        taken++;
        return step;
      }
      if (step.pattern().file() == Site.ANY.file()) {
        end("misfit", call);
      }
    }
    if (++open > script.maxOpen()) {
      end("flood", "");
    }
    log("open " + call);
    return null;
  }

  synchronized void assumptionFailed() {
    end("assume", statement(origin(new Throwable())));
  }

  /** An assertion that fails violates the property, even if the program catches its error. */
  synchronized void leavingAssertion(int number, AssertionError error) {
    Site site = script.sites().get(number);
    if (error.getClass() != AssertionError.class || assertions.containsKey(error)) {
      return;
    }
    if (isFromCondition(site, error)) {
      return;
    }
    assertions.put(error, site);
    if (violates(error)) {
      boolean arrived = taken == script.steps().size() && isTarget(site);
      if (arrived || ++failures <= MAX_CAUGHT_FAILURES) {
        logFrames(error);
        log("failed " + statement(site) + " " + error.getClass().getName());
      }
      if (arrived) {
        Runtime.getRuntime().halt(0);
      }
    }
  }

  synchronized void uncaught(Throwable thrown) {
    Throwable cause = thrown.getCause();
    if (thrown instanceof ExceptionInInitializerError && cause != null) {
      uncaught(cause);
      return;
    }
    if (thrown instanceof VirtualMachineError) {
      end("undecided", "the program ran into a " + thrown.getClass().getName());
    }
    Site site = thrown.getClass() == AssertionError.class ? assertions.get(thrown) : null;
    StringBuilder what = new StringBuilder(statement(site == null ? origin(thrown) : site));
    for (Class<?> type = thrown.getClass(); type != Object.class; type = type.getSuperclass()) {
      what.append(' ').append(type.getName());
    }
    if (violates(thrown)) {
      logFrames(thrown);
      end("uncaught", what.toString());
    }
    log("died " + what);
  }

  synchronized void end(String kind, String details) {
    log(kind + " " + details);
    Runtime.getRuntime().halt(0);
  }

  synchronized void log(String line) {
    try {
      log.write((line + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      Runtime.getRuntime().halt(1);
    }
  }

  /** Whether an error comes from a method that an assertion called, even on the same line. */
  private boolean isFromCondition(Site site, AssertionError error) {
    Site origin = origin(error);
    int depth = error.getStackTrace().length + OWN_FRAMES;
    return origin.file() != site.file()
        || origin.line() < site.startLine()
        || origin.line() > site.line()
        || (depth <= JVM_FRAMES && depth > new Throwable().getStackTrace().length);
  }

  /** The innermost frames in the task's sources, for the violation that is logged next. */
  private void logFrames(Throwable thrown) {
    int left = MAX_FRAMES;
    for (StackTraceElement frame : thrown.getStackTrace()) {
      Integer file = script.files().get(frame.getClassName());
      if (file != null && left-- > 0) {
        log("frame " + file + " " + frame.getLineNumber() + " 0 " + frame.getClassName());
      }
    }
  }

  private boolean isTarget(Site site) {
    for (Site target : script.targets()) {
      if (target.matches(site)) {
        return true;
      }
    }
    return false;
  }

  private boolean violates(Throwable thrown) {
    for (Class<?> type = thrown.getClass(); type != null; type = type.getSuperclass()) {
      if (script.violations().contains(type.getName())) {
        return true;
      }
    }
    return false;
  }

  /** The line of the innermost frame in the task's sources. */
  private Site origin(Throwable thrown) {
    for (StackTraceElement frame : thrown.getStackTrace()) {
      Integer file = script.files().get(frame.getClassName());
      if (file != null) {
        return new Site(file, frame.getLineNumber(), frame.getLineNumber(), 0);
      }
    }
    return Site.ANY;
  }

  private static String statement(Site site) {
    return site.file() + " " + site.startLine() + " " + site.column();
  }
}
