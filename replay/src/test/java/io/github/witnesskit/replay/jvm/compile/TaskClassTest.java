package io.github.witnesskit.replay.jvm.compile;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.replay.jvm.child.Hooks;
import io.github.witnesskit.replay.jvm.compile.TaskClass.Reference;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;

class TaskClassTest {
  private static final Reference EXIT = new Reference("java.lang.System", "exit", "(I)V");
  private static final Reference HOOK = new Reference(Hooks.class.getName(), "exit", "(I)V");
  private static final int MAJOR_VERSION = 7;

  interface Exiting {
    IntConsumer EXITS = System::exit;
  }

  @Test
  void itKnowsWhatAClassDeclaresAndUses() throws IOException {
    TaskClass compiled = compile("static long t = System.nanoTime(); Runnable r = Math::random;");

    assertThat(compiled.supertypes())
        .containsExactly("java.lang.Object", "java.lang.Cloneable")
        .inOrder();
    assertThat(compiled.declares("tJ")).isTrue();
    assertThat(compiled.hasInitialiser()).isTrue();
    assertThat(compiled.references())
        .containsAtLeast(
            new Reference("java.lang.System", "nanoTime", "()J"),
            new Reference("java.lang.Math", "random", "()D"))
        .inOrder();
  }

  @Test
  void aCallOfExitAndAReferenceToItGoToTheHook() throws IOException {
    for (String member :
        List.of(
            "void f() { System.exit(1); }", "java.util.function.IntConsumer c = System::exit;")) {
      TaskClass redirected = new TaskClass("A", 0, compile(member).bytes());

      assertThat(redirected.references()).contains(HOOK);
      assertThat(redirected.references()).doesNotContain(EXIT);
    }
  }

  @Test
  void aVersionThatAsmDoesNotKnowIsReadAndKept() throws IOException {
    byte[] bytes;
    try (InputStream in = Javac.bytecodeOf(Exiting.class)) {
      bytes = in.readAllBytes();
    }
    bytes[MAJOR_VERSION] = 120;

    byte[] redirected = new TaskClass("A", 0, bytes).bytes();

    assertThat(redirected[MAJOR_VERSION]).isEqualTo(120);
    assertThat(new TaskClass("A", 0, redirected).references()).contains(HOOK);
  }

  private static TaskClass compile(String members) throws IOException {
    Javac.Source source =
        new Javac.Source("A.java", 0, "class A implements Cloneable {" + members + "}");
    try (Javac javac = new Javac(List.of(source), Javac.Level.CURRENT)) {
      return javac.generate().orElseThrow().get(0);
    }
  }
}
