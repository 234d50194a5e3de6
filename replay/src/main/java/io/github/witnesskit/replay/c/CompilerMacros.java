package io.github.witnesskit.replay.c;

import io.github.witnesskit.InputException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.task.TaskSources;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the tasks that ask which compiler builds them, as {@code #ifdef __clang__} does. Another
 * compiler makes another program of such a task, so each run of it is open.
 */
final class CompilerMacros {
  private static final Pattern NAME =
      Pattern.compile(
          "__(?:(?:clang|llvm|GNUC|OPTIMIZE|SANITIZE|STDC_VERSION|STRICT_ANSI)\\w*__"
              + "|has_(?:attribute|builtin|c_attribute|extension|feature|include|warning))\\b");

  private CompilerMacros() {}

  /** Why each run is open, if a file names such a macro. The preprocessor leaves no trace of it. */
  static Optional<String> doubt(List<SourceFile> files) throws InputException {
    for (SourceFile file : files) {
      Matcher name = NAME.matcher(TaskSources.textOf(file).content());
      if (name.find()) {
        return Optional.of(
            file.name() + " names " + name.group() + ", which depends on the compiler");
      }
    }
    return Optional.empty();
  }
}
