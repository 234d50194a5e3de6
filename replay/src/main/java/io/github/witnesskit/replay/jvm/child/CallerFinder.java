package io.github.witnesskit.replay.jvm.child;

import java.lang.StackWalker.StackFrame;
import java.util.Iterator;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the innermost frame of the task. Reading the stack spares each call an argument. */
final class CallerFinder implements Function<Stream<StackFrame>, Long> {
  /** A stack trace costs by its depth. A {@link StackWalker} does not, but takes long to load. */
  private static final int WORTH_A_WALKER = 10_000;

  private final ProgramImage image;
  private int framesRead;
  private long announced = Wire.NO_SITE;

  CallerFinder(ProgramImage image) {
    this.image = image;
  }

  /** Spares the next call the look at the stack, unless another thread could come between. */
  void announce(int file, int line) {
    if (image.canShareThread) {
      announced = image.siteOf(file, line);
    }
  }

  long site() {
    long known = announced;
    if (known != Wire.NO_SITE) {
      announced = Wire.NO_SITE;
      return known;
    }
    if (framesRead > WORTH_A_WALKER) {
      return StackWalker.getInstance().walk(this);
    }
    StackTraceElement[] frames = new Throwable().getStackTrace();
    framesRead += frames.length;
    for (StackTraceElement frame : frames) {
      if (image.isInTask(frame)) {
        return image.siteOf(frame);
      }
    }
    return Wire.NO_SITE;
  }

  @Override
  public Long apply(Stream<StackFrame> stack) {
    for (Iterator<StackFrame> frames = stack.iterator(); frames.hasNext(); ) {
      StackTraceElement frame = frames.next().toStackTraceElement();
      if (image.isInTask(frame)) {
        return image.siteOf(frame);
      }
    }
    return Wire.NO_SITE;
  }
}
