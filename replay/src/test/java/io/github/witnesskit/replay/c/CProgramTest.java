package io.github.witnesskit.replay.c;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Code;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What replay learns of a C program without running it. */
class CProgramTest {
  @TempDir Path directory;

  @Test
  void theIncludedFilesAreThoseThatTheCompilerOpens() throws IOException {
    Programs.require("cc");
    Path part = Scratch.write(directory, "a part.c", "#define NAME <deep.h>\n#include NAME\n");
    Path deep = Scratch.write(directory, "include/deep.h", "");
    Path narrow = Scratch.write(directory, "narrow.h", "");
    CTaskIndex index =
        index(
            "#include \"missing.h\"\n#include \"a part.c\"\n#ifndef __LP64__\n#include \"narrow.h\"\n#endif\n");
    List<Path> found = new ArrayList<>();

    for (Path file : new CProgram(index, List.of(directory.resolve("include"))).includedFiles()) {
      found.add(file.toRealPath());
    }

    assertThat(found).containsAtLeast(part.toRealPath(), deep.toRealPath(), narrow.toRealPath());
  }

  @Test
  void aMissingCompilerIsNamed() throws IOException {
    CProgram program = new CProgram(index(""), List.of(), directory.resolve("no-cc").toString());

    InputException refusal = assertThrows(InputException.class, program::includedFiles);
    assertThat(refusal.diagnostic().kind()).isEqualTo(Code.NO_COMPILER);
    assertThat(refusal).hasMessageThat().contains("no-cc cannot be started");
  }

  private CTaskIndex index(String source) throws InputException {
    return (CTaskIndex)
        Resolver.of(Task.c().input(Scratch.write(directory, "a.c", source)).build()).index();
  }
}
