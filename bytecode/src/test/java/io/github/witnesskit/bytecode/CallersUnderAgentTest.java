package io.github.witnesskit.bytecode;

import static com.google.common.truth.Truth.assertThat;

import com.sun.tools.attach.VirtualMachine;
import io.github.witnesskit.CallSite;
import io.github.witnesskit.source.SourceLimits;
import io.github.witnesskit.testing.Programs;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jacoco.agent.rt.RT;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.sosy_lab.sv_benchmarks.Verifier;

/** Runs {@link Callers} in a JVM of its own, where JaCoCo's probes shift the offsets. */
class CallersUnderAgentTest {
  private static final String AGENT_OPTIONS = "output=none,includes=Main";
  private static final int CALLS = 12;

  @TempDir Path directory;

  @Test
  void withoutAnAgentEachCallHasItsIndex() throws Exception {
    assertThat(indices(List.of())).containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11).inOrder();
  }

  @Test
  void anAgentOnTheCommandLineLeavesOnlyTheLine() throws Exception {
    List<Integer> indices = indices(List.of("-javaagent:" + agent() + "=" + AGENT_OPTIONS));
    assertThat(indices).containsExactlyElementsIn(Collections.nCopies(CALLS, -1));
  }

  @Test
  void soDoesAToolThatAttaches() throws Exception {
    List<Integer> indices = indices(List.of("-Djdk.attach.allowAttachSelf=true"), "attach");
    assertThat(indices).containsExactlyElementsIn(Collections.nCopies(CALLS, -1));
  }

  private static Path agent() throws Exception {
    return Path.of(RT.class.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  /** The index that each call of one line gets, or -1. */
  private List<Integer> indices(List<String> options, String... arguments) throws Exception {
    // Each call takes four bytes, and so does each probe: calls move to the offsets of others.
    MarkedProgram program =
        new MarkedProgram(
            directory, "static void run() { " + "Verifier.nondetInt(); ".repeat(CALLS) + "}");
    List<String> command = new ArrayList<>(options);
    command.add("-cp");
    command.add(program.classes + File.pathSeparator + classPath());
    command.add(Child.class.getName());
    command.addAll(List.of(arguments));
    return Programs.outputOf(Programs.java(command))
        .lines()
        .filter(line -> line.startsWith("index "))
        .map(line -> Integer.valueOf(line.substring("index ".length())))
        .toList();
  }

  private static String classPath() throws Exception {
    List<String> entries = new ArrayList<>();
    for (Class<?> type :
        List.of(
            Child.class, Callers.class, CallSite.class, SourceLimits.class, ClassReader.class)) {
      entries.add(
          Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString());
    }
    return String.join(File.pathSeparator, entries);
  }

  /** Runs Main, and prints the index of each call. */
  static final class Child {
    private Child() {}

    public static void main(String[] arguments) throws Exception {
      Verifier.SEEN.clear(); // So the Callers is older than the attachment.
      if (arguments.length > 0) {
        VirtualMachine.attach(Long.toString(ProcessHandle.current().pid())).detach();
      }
      Class.forName("Main").getMethod("main").invoke(null);
      Verifier.SEEN.forEach(seen -> System.out.println("index " + seen.site().index().orElse(-1)));
    }
  }
}
