package io.github.witnesskit.replay;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.Property.NO_RUNTIME_EXCEPTION;
import static io.github.witnesskit.Property.VALID_ASSERT;

import io.github.witnesskit.Value;
import io.github.witnesskit.Witness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.TempDir;

/** Each program is recorded, and its witness then confirmed. */
class JavaFeaturesTest {
  @TempDir Path directory;

  @Test
  void staticImportsAndNamesThatHidePackages() throws IOException {
    String source =
        """
        import static org.sosy_lab.sv_benchmarks.Verifier.*;
        class Main { public static void main(String[] io) { int org = 0, java = 0;
        assert nondetInt() != 4; } }
        """;
    assertThat(Subject.java(directory, VALID_ASSERT, source).record(4))
        .containsExactly("3:18", "3:1");
  }

  @Test
  void aReceiverIsStillEvaluated() throws IOException {
    String source =
        """
        import org.sosy_lab.sv_benchmarks.Verifier;
        class Main { static int uses; static Verifier get() { uses++; return null; }
        public static void main(String[] a) { int x = get().nondetInt() + new Verifier().nondetInt();
        assert uses != 1 || x != 7; } }
        """;
    assertThat(Subject.java(directory, VALID_ASSERT, source).record(3, 4))
        .containsExactly("3:63", "3:92", "4:1");
  }

  @Test
  void objectFactories() throws IOException {
    String body =
        """
        record Box(int side) {}
        Box box = Verifier.nondetObject(Box.class, () -> new Box(Verifier.nondetInt()));
        assert box.side() != 4;""";
    assertThat(Subject.main(directory, VALID_ASSERT, body).record(4))
        .containsExactly("4:77", "5:1");
  }

  @Test
  void aMethodReferenceIsCalledWhereItIsUsed() throws IOException {
    String body =
        """
        java.util.function.IntSupplier next = Verifier::nondetInt;
        int x = next.getAsInt();
        assert x != 4;""";
    assertThat(Subject.main(directory, VALID_ASSERT, body).record(4)).containsExactly("4", "5:1");
  }

  @Test
  void aLocalEnumIsRecordedWhetherOrNotTheIndexParsesIt() throws IOException {
    String body = "enum Local { A }\nint x = Verifier.nondetInt();\nassert x != 4;";
    Subject s = Subject.main(directory, VALID_ASSERT, body);
    Witness witness = s.witnessOf(s.replay().run(List.of(Value.of(4))));
    assertThat(witness.waypoints().stream().map(each -> each.location().line()).toList())
        .containsExactly(4, 5);
    assertThat(s.replay().validate(witness).outcome()).isNotEqualTo(Verdict.Outcome.REJECTED);
  }

  @Test
  void staticInitialisers() throws IOException {
    String members =
        """
        static int x = 6 / Verifier.nondetInt();
        static { assert x != 3; }
        public static void main(String[] a) {}""";
    assertThat(Subject.members(directory, VALID_ASSERT, members).record(2))
        .containsExactly("2:39", "3:10");
    assertThat(Subject.members(directory, NO_RUNTIME_EXCEPTION, members).record(0))
        .containsExactly("2:39", "2:1");
  }

  @Test
  void anAssertionInAThreadThatOutlivesMain() throws IOException {
    String body = "new Thread(() -> { assert Verifier.nondetInt() != 4; }).start();";
    assertThat(Subject.main(directory, VALID_ASSERT, body).record(4))
        .containsExactly("3:46", "3:20");
  }

  @Test
  void anAssertionWhoseErrorAnExecutorSwallows() throws IOException {
    String body =
        """
        var pool = java.util.concurrent.Executors.newSingleThreadExecutor();
        pool.submit(() -> { assert false; });
        pool.shutdown();""";
    assertThat(Subject.main(directory, VALID_ASSERT, body).record()).containsExactly("4:21");
  }

  @Test
  void anErrorBelongsToTheInnermostStatement() throws IOException {
    String members =
        """
        static boolean check(int x) { assert x != 1; if (x == 2) throw new AssertionError(); return true; }
        public static void main(String[] a) {
        try { assert check(Verifier.nondetInt()); } finally { Verifier.nondetLong(); } }""";
    Subject s = Subject.members(directory, VALID_ASSERT, members);
    assertThat(s.record(1)).containsExactly("4:39", "2:31");
    assertThat(s.record(2)).contains("2:58");
  }

  @Test
  void theProgramSeesItsOwnLines() throws IOException {
    String body =
        """
        Verifier
          .nondetInt(); assert true; assert true;
        assert new Throwable().getStackTrace()[0].getLineNumber() != 5;""";
    assertThat(Subject.main(directory, VALID_ASSERT, body).record(0))
        .containsExactly("4:14", "5:1");
  }

  @Test
  void compilesWhatMainReachesAndReplacesTheVerifier() throws IOException {
    write("Unused.java", "class Unused { broken }");
    write("Verifier.java", "package org.sosy_lab.sv_benchmarks; public class Verifier {}");
    write("Other.java", "class Process { static void go(int x) { assert x != 4; } }");
    assertThat(Subject.main(directory, VALID_ASSERT, "Process.go(Verifier.nondetInt());").record(4))
        .containsExactly("3:31", "Other.java:1:41");
  }

  @Test
  void aClassThatIsLoadedByAComputedName() throws IOException {
    write("Plugin.java", "class Plugin { static { assert false; } }");
    assertThat(Subject.main(directory, VALID_ASSERT, "Class.forName(\"Plug\" + \"in\");").record())
        .containsExactly("Plugin.java:1:25");
  }

  @Test
  void aMainClassInAPackage() throws IOException {
    String source =
        "package p;\nclass Main { public static void main(String[] a) { assert false; } }";
    assertThat(Subject.java(directory, VALID_ASSERT, source).record()).containsExactly("2:52");
  }

  @Test
  void namesThatOnlyJava8Allows() throws IOException {
    String members =
        """
        static class var {} static class record {}
        public static void main(String[] a) { var v = new var(); int _ = Verifier.nondetInt();
        assert _ != 4; }""";
    assertThat(Subject.members(directory, VALID_ASSERT, members).record(4))
        .containsExactly("3:85", "4:1");
  }

  @Test
  @EnabledForJreRange(minVersion = 25)
  void aCompactSourceFile() throws IOException {
    String source =
        """
        import org.sosy_lab.sv_benchmarks.Verifier;
        void main() {
        assert Verifier.nondetInt() != 4; }
        """;
    assertThat(Subject.java(directory, VALID_ASSERT, source).record(4))
        .containsExactly("3:27", "3:1");
  }

  @Test
  void anInheritedMainComesBeforeOneWithoutAParameter() throws IOException {
    String source =
        """
        import org.sosy_lab.sv_benchmarks.Verifier;
        class Base { public static void main(String[] a) {
        assert Verifier.nondetInt() != 4; } }
        public class Main extends Base { static void main() { assert false; } }
        """;
    assertThat(Subject.java(directory, VALID_ASSERT, source).record(4))
        .containsExactly("3:27", "3:1");
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(directory.resolve(name), text);
  }
}
