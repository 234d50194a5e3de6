package io.github.witnesskit.replay;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.replay.c.CProgram;
import io.github.witnesskit.replay.jvm.JavaProgram;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.CIndex;
import io.github.witnesskit.source.JavaIndex;
import io.github.witnesskit.source.Sources;
import org.jspecify.annotations.Nullable;

/** What is kept of a task between its runs. Each part is made when it is first needed. */
final class Prepared {
  private final Task task;
  private @Nullable Resolver resolver;
  private @Nullable JavaProgram java;
  private @Nullable CProgram c;

  Prepared(Task task) {
    this.task = task;
  }

  /** A program that lacks one of its inputs is not the task's, so that is an error. */
  synchronized Resolver resolver() throws InputException {
    if (resolver == null) {
      Resolver listed = Resolver.of(task);
      for (Diagnostic problem : listed.index().sources().diagnostics()) {
        if (problem.severity() == Diagnostic.Severity.ERROR) {
          throw new InputException(problem);
        }
      }
      resolver = listed;
    }
    return resolver;
  }

  Sources sources() throws InputException {
    return resolver().index().sources();
  }

  synchronized JavaProgram java() throws InputException {
    if (java == null) {
      java = new JavaProgram((JavaIndex) resolver().index());
    }
    return java;
  }

  synchronized CProgram c() throws InputException {
    if (c == null) {
      c = new CProgram((CIndex) resolver().index());
    }
    return c;
  }
}
