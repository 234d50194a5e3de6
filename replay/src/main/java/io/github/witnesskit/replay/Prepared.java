package io.github.witnesskit.replay;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.replay.c.CProgram;
import io.github.witnesskit.replay.jvm.JavaProgram;
import io.github.witnesskit.replay.run.Buildable;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.resolve.java.JavaTaskIndex;
import io.github.witnesskit.task.TaskIndex;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is kept of a task between its runs. Each part is made when it is first needed. */
final class Prepared {
  final Task task;
  private final List<Path> includeDirectories;
  private final List<Path> classPath;
  private @Nullable Resolver resolver;
  private @Nullable Buildable program;

  Prepared(Task task) {
    this(task, List.of(), List.of());
  }

  private Prepared(Task task, List<Path> includeDirectories, List<Path> classPath) {
    this.task = task;
    this.includeDirectories = includeDirectories;
    this.classPath = classPath;
  }

  Prepared including(Path directory) {
    return new Prepared(
        task,
        Stream.concat(includeDirectories.stream(), Stream.of(directory.toAbsolutePath())).toList(),
        classPath);
  }

  Prepared withClassPath(List<Path> entries) {
    return new Prepared(
        task, includeDirectories, entries.stream().map(Path::toAbsolutePath).toList());
  }

  /** A program that lacks one of its inputs is not the task's, so that is an error. */
  synchronized Resolver resolver() throws InputException {
    if (resolver == null) {
      Resolver listed = Resolver.of(task);
      for (Diagnostic problem : listed.index().sources().diagnostics()) {
        if (problem.severity() == Severity.ERROR) {
          throw new InputException(problem);
        }
      }
      resolver = listed;
    }
    return resolver;
  }

  Set<Path> inputFiles() throws IOException {
    Set<Path> files = new LinkedHashSet<>();
    resolver().index().sources().files().forEach(file -> files.add(file.path()));
    task.propertyFile().ifPresent(files::add);
    files.addAll(classPath);
    if (program() instanceof CProgram c) {
      files.addAll(c.includedFiles());
    }
    return Collections.unmodifiableSet(files);
  }

  synchronized Buildable program() throws InputException {
    if (program == null) {
      TaskIndex index = resolver().index();
      program =
          index instanceof CTaskIndex c
              ? new CProgram(c, includeDirectories)
              : new JavaProgram((JavaTaskIndex) index, classPath);
    }
    return program;
  }
}
