package io.github.witnesskit.resolve.c;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.CallSite.inDebugInfo;
import static io.github.witnesskit.CallSite.inFile;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.task.Candidates;
import io.github.witnesskit.task.TaskSources;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** ND stands for 21 characters, so the ) of {@code ND()} is 22 columns after its start. */
class SitesTest {
  @TempDir Path directory;
  private final Diagnostics diagnostics = new Diagnostics();
  private CTaskIndex index;

  private void source(String text, Charset charset) throws IOException {
    Files.writeString(
        directory.resolve("a.c"), text.replace("ND", "__VERIFIER_nondet_int"), charset);
    index = new CTaskIndex(TaskSources.of(Task.c().input(directory).build()));
  }

  /** The body starts on line 2. */
  private void body(String text) throws IOException {
    source("int main() {\n" + text + "\n}\n", UTF_8);
  }

  /** The line and column of the one candidate, or else the line alone. */
  private static String place(Candidates<?> candidates) {
    Construct first = candidates.constructs().get(0);
    boolean exact =
        candidates.constructs().size() == 1
            && !(first instanceof Construct.Call call && call.isHidden());
    return first.anchor().line() + (exact ? ":" + first.anchor().column() : "");
  }

  private String call(Value value, CallSite site) throws InputException {
    return place(index.returning(value, site, Optional.empty(), diagnostics));
  }

  private String call(CallSite site) throws InputException {
    return call(Value.of(1), site);
  }

  private String target(CallSite... frames) throws InputException {
    return target(Property.UNREACH_CALL, frames);
  }

  private String target(Property property, CallSite... frames) throws InputException {
    List<Construct> found =
        index.violating(Violation.of("", List.of(frames)), property, diagnostics).constructs();
    Position start = found.get(0).range().start();
    return start.line() + (found.size() == 1 ? ":" + start.column() : "");
  }

  @Test
  void aValueSitsAtTheClosingParenthesis() throws Exception {
    body("x = ND( /* ) */\n );");
    assertThat(call(inDebugInfo("/elsewhere/a.c", 2, 5))).isEqualTo("3:2");
    assertThat(call(inFile("a.c", 3, 2))).isEqualTo("3:2");
  }

  @Test
  void aCompilersColumnsCountBytes() throws Exception {
    String text = "int main() { /*éé*/ f(ND(),ND()); }";
    source(text, UTF_8);
    assertThat(call(inDebugInfo("a.c", 1, 49))).isEqualTo("1:69");
    source(text, ISO_8859_1);
    assertThat(call(inDebugInfo("a.c", 1, 47))).isEqualTo("1:69");
    source("\ufeff" + text, UTF_8);
    assertThat(call(inDebugInfo("a.c", 1, 28))).isEqualTo("1:45");
  }

  @Test
  void followsLineMarkers() throws Exception {
    body("# 7 \"dir/b.c\" 2\nND();\n#line 7\n  ND();\n#line 2 \"a.c\"\n ND();");
    assertThat(call(inDebugInfo("dir/b.c", 7, 1))).isEqualTo("3:23");
    assertThat(call(inDebugInfo("/home/me/dir/b.c", 7, 3))).isEqualTo("5:25");
    assertThat(call(inDebugInfo("a.c", 2, 2))).isEqualTo("7:24");
    assertThat(call(inFile("a.c", 3, 0))).isEqualTo("3:23");
    assertThrows(InputException.class, () -> call(inDebugInfo("dir/b.c", 7, 0)));
  }

  @Test
  void theTypeTellsCallsOnALineApart() throws Exception {
    body("f(ND(), __VERIFIER_nondet_double());\nf(ND(), ND());");
    assertThat(call(inFile("a.c", 2, 0))).isEqualTo("2:25");
    assertThat(call(Value.of(1.0), inFile("a.c", 2, 0))).isEqualTo("2:53");
    assertThat(call(inFile("a.c", 3, 0))).isEqualTo("3");
  }

  @Test
  void looksIntoMacros() throws Exception {
    body(
        "#define N() ND()\nassume(x <\n ND()); ND();\nx = N();\n#include <b.h>\nx = elsewhere;\nmain();");
    assertThat(call(inDebugInfo("a.c", 3, 1))).isEqualTo("4:24");
    assertThat(call(inDebugInfo("a.c", 5, 5))).isEqualTo("5:7");
    assertThat(call(inDebugInfo("a.c", 7, 5))).isEqualTo("7");
    assertThrows(InputException.class, () -> call(inDebugInfo("a.c", 8, 1)));
  }

  /** This is how gcc -E prints NULL and assert. */
  @Test
  void findsTheCallAmongLinesOfOneNumber() throws Exception {
    body("# 7\nsizeof(\n# 7\n ND()\n# 7\n ), g(\n# 7\n ND());\n# 8\n f(0);\n# 8\n ND();");
    assertThat(call(inDebugInfo("a.c", 7, 2))).isEqualTo("9:24");
    assertThat(call(inDebugInfo("a.c", 8, 2))).isEqualTo("13:24");
  }

  @Test
  void followsTheMacrosOfTheTasksHeaders() throws Exception {
    Files.writeString(directory.resolve("a.h"), "#include \"b.h\"\n#define any() some()");
    Files.writeString(
        directory.resolve("b.h"), "#include \"a.h\"\n#define some __VERIFIER_nondet_int");
    source("#include \"a.h\"\nint main() { any(); }", UTF_8);
    assertThat(call(inDebugInfo("a.c", 2, 14))).isEqualTo("2:18");
  }

  @Test
  void aMacroCanMakeANondetCallAndReachTheError() throws Exception {
    body("#define MAYBE if (ND()) reach_error()\nx(); MAYBE;");
    assertThat(call(Value.of(1), inDebugInfo("a.c", 3, 6))).isEqualTo("3");
    assertThat(target(inDebugInfo("a.c", 3, 6))).isEqualTo("3:6");
  }

  @Test
  void refusesWhatIsNotThere() throws Exception {
    body("x = y;\nND();");
    assertThrows(InputException.class, () -> call(inDebugInfo("a.c", 2, 5)));
    assertThrows(InputException.class, () -> call(inDebugInfo("a.c", 9, 1)));
    assertThrows(InputException.class, () -> call(inDebugInfo("b.c", 3, 1)));
    assertThrows(InputException.class, () -> call(Value.of(0.5), inFile("a.c", 3, 1)));
  }

  @Test
  void aForkSitsAtItsClosingParenthesis() throws Exception {
    body("if (pthread_create(&t, f(0), g, 0)) x();");
    for (CallSite site :
        List.of(inDebugInfo("a.c", 2, 5), inFile("a.c", 2, 34), inFile("a.c", 2, 0))) {
      assertThat(place(index.forking(site))).isEqualTo("2:34");
    }
  }

  @Test
  void aTargetIsTheStartOfItsUnit() throws Exception {
    body("p[i] =\n  *q;\nint a = 1 + *q;\nif (a && *q) a ? reach_error() : 0;");
    assertThat(target(inDebugInfo("a.c", 3, 3))).isEqualTo("2:1");
    assertThat(target(inDebugInfo("a.c", 4, 13))).isEqualTo("4:9");
    assertThat(target(inDebugInfo("a.c", 5, 10))).isEqualTo("5:5");
    assertThat(target(inDebugInfo("a.c", 5, 18))).isEqualTo("5:18");
  }

  @Test
  void aTargetWithoutAColumnIsNeverInvented() throws Exception {
    body("if (a) reach_error();\n  x(1,\n 2);\nx(); y();");
    assertThat(target(inFile("a.c", 2, 0))).isEqualTo("2:8");
    assertThat(target(inFile("a.c", 4, 0))).isEqualTo("3:3");
    assertThat(target(inFile("a.c", 5, 0))).isEqualTo("5");
  }

  @Test
  void aTargetMustBeAbleToViolateTheProperty() throws Exception {
    body("if (x + 1 < 0) reach_error();\nint y = x\n + 1; y = 0;\ny = 0; *p = 1; int *a[n + 1];");
    assertThat(target(inFile("a.c", 2))).isEqualTo("2:16");
    assertThat(target(Property.NO_OVERFLOW, inFile("a.c", 2))).isEqualTo("2:5");
    assertThat(target(Property.NO_OVERFLOW, inFile("a.c", 4))).isEqualTo("3:9");
    assertThat(target(Property.VALID_DEREF, inFile("a.c", 5))).isEqualTo("5:8");
    assertThat(target(Property.NO_OVERFLOW, inFile("a.c", 5))).isEqualTo("5");
  }

  @Test
  void aMacroOrPointerMayCallTheErrorFunction() throws Exception {
    body(
        """
        #define FAIL() reach_error()
        if (a) reach_error(); else FAIL();
        if (a) reach_error(); else s->f();
        #include <stdlib.h>
        reach_error(); abort();""");
    assertThat(target(inFile("a.c", 3))).isEqualTo("3");
    assertThat(target(inFile("a.c", 4))).isEqualTo("4");
    assertThat(target(inFile("a.c", 6))).isEqualTo("6:1");
    body("#include \"unread.h\"\nreach_error(); OTHER;");
    assertThat(target(inFile("a.c", 3))).isEqualTo("3");
  }

  @Test
  void aBlockThatIsLeftIsAtTheValueOfMain() throws Exception {
    body("x = 1; return 0;");
    assertThat(target(Property.VALID_MEMCLEANUP, inFile("a.c", 2))).isEqualTo("2:15");
    assertThat(target(Property.VALID_MEMCLEANUP, inFile("a.c", 3))).isEqualTo("2:15");
    assertThat(target(Property.VALID_MEMCLEANUP, inFile("a.c", 3, 1))).isEqualTo("2:15");
  }

  @Test
  void aCallThroughAPointerMayReturnAValue() throws Exception {
    body("int (*f)();\nx = a ? ND() : f();\nf(ND());");
    assertThat(call(inFile("a.c", 3))).isEqualTo("3");
    assertThat(call(inFile("a.c", 3, 9))).isEqualTo("3:31");
    assertThat(call(inFile("a.c", 3, 35))).isEqualTo("3:37");
    assertThat(call(inDebugInfo("a.c", 4, 3))).isEqualTo("4:25");
  }

  @Test
  void theCalleeTellsLinesOfOneNumberApart() throws Exception {
    body("#line 7\nx = ND();\n#line 7\nx = __VERIFIER_nondet_short();");
    CallSite.InDebugInfo site = inDebugInfo("a.c", 7, 5);
    assertThat(call(site.calling("__VERIFIER_nondet_int"))).isEqualTo("3:27");
    assertThat(call(site.calling("__VERIFIER_nondet_short"))).isEqualTo("5:29");
  }

  @Test
  void aTargetIsTheCallOfReachErrorAndNotItsBody() throws Exception {
    source("void reach_error() { abort(); }\nint main() { reach_error(); }", UTF_8);
    assertThat(target(inFile("libc.c", 9, 1), inFile("a.c", 1, 22), inFile("a.c", 2, 14)))
        .isEqualTo("2:14");
  }

  @Test
  void theEndOfMainYieldsToTheReturnBeforeIt() throws Exception {
    body("if (a) return 1;\nx();");
    assertThat(target(inFile("a.c", 4, 1), inFile("a.c", 2, 8))).isEqualTo("2:15");
    assertThat(target(inFile("a.c", 4, 1), inFile("a.c", 3, 1))).isEqualTo("4:1");
  }
}
