package io.github.witnesskit.replay.jvm.child;

import java.lang.Thread.UncaughtExceptionHandler;
import org.jspecify.annotations.Nullable;

/** Sees what no thread catches, before the program's own handler does. */
final class LastHandler implements UncaughtExceptionHandler {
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
