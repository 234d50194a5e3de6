package io.github.witnesskit.locate;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.CallSite.inDebugInfo;
import static io.github.witnesskit.CallSite.inFile;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.Sources;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CLocatorTest {
  /** 21 characters, so the ) of a call without arguments is 22 columns after its start. */
  private static final String INT = "__VERIFIER_nondet_int";

  @TempDir Path directory;
  private final Diagnostics diagnostics = new Diagnostics();
  private Sources sources;
  private Locator locator;

  private void source(String text, Charset charset) throws IOException {
    Files.writeString(directory.resolve("a.c"), text.replace("ND", INT), charset);
    sources = Sources.of(Task.c().baseDirectory(directory).input(Path.of("a.c")).build());
    locator = Locator.of(Task.Language.C, Optional.empty(), sources);
  }

  /** The body starts on line 2. */
  private void body(String text) throws IOException {
    source("int main() {\n" + text + "\n}\n", UTF_8);
  }

  private Location call(Value value, CallSite site) throws InputException {
    return locator.call(new Counterexample.Returned(value, site, 0), diagnostics);
  }

  private String call(CallSite site) throws InputException {
    return call(Value.of(1), site).toString();
  }

  private String target(CallSite... frames) throws InputException {
    return locator
        .target(new Violation(List.of(), List.of(frames), 0), List.of(), diagnostics)
        .toString();
  }

  @Test
  void aValueSitsAtTheClosingParenthesis() throws Exception {
    body("x = ND( /* ) */\n );");
    Location at = call(Value.of(1), inDebugInfo("/elsewhere/a.c", 2, 5));
    assertThat(at.toString()).isEqualTo("a.c:3:2");
    assertThat(at.context().startLine()).hasValue(2);
    assertThat(at.context().callee()).hasValue(INT);
    assertThat(at.context().function()).hasValue("main");
    assertThat(call(inFile("a.c", 3, 2))).isEqualTo("a.c:3:2");
  }

  @Test
  void aCompilersColumnsCountBytes() throws Exception {
    String text = "int main() { /*éé*/ f(ND(),ND()); }";
    source(text, UTF_8);
    assertThat(call(inDebugInfo("a.c", 1, 49))).isEqualTo("a.c:1:69");
    source(text, ISO_8859_1);
    assertThat(call(inDebugInfo("a.c", 1, 47))).isEqualTo("a.c:1:69");
    source("\ufeff" + text, UTF_8);
    assertThat(call(inDebugInfo("a.c", 1, 28))).isEqualTo("a.c:1:45");
  }

  @Test
  void followsLineMarkers() throws Exception {
    body("# 7 \"dir/b.c\" 2\nND();\n#line 7\n  ND();\n#line 2 \"a.c\"\n ND();");
    assertThat(call(inDebugInfo("dir/b.c", 7, 1))).isEqualTo("a.c:3:23");
    assertThat(call(inDebugInfo("/work/dir/b.c", 7, 3))).isEqualTo("a.c:5:25");
    assertThat(call(inDebugInfo("a.c", 2, 2))).isEqualTo("a.c:7:24");
    assertThat(call(inFile("a.c", 3, 0))).isEqualTo("a.c:3:23");
    assertThrows(InputException.class, () -> call(inDebugInfo("dir/b.c", 7, 0)));
  }

  @Test
  void theTypeTellsCallsOnALineApart() throws Exception {
    body("f(ND(), __VERIFIER_nondet_double());\nf(ND(), ND());");
    assertThat(call(inFile("a.c", 2, 0))).isEqualTo("a.c:2:25");
    assertThat(call(Value.of(1.0), inFile("a.c", 2, 0)).column()).hasValue(53);
    assertThat(diagnostics.list()).isEmpty();
    assertThat(call(inFile("a.c", 3, 0))).isEqualTo("a.c:3");
    assertThat(diagnostics.list().stream().map(Diagnostic::code)).containsExactly("no-column");
  }

  @Test
  void looksIntoMacros() throws Exception {
    body("#define N() ND()\nassume(x <\n ND()); ND();\nx = N();\nx = ELSEWHERE;");
    assertThat(call(inDebugInfo("a.c", 3, 1))).isEqualTo("a.c:4:24");
    assertThat(call(inDebugInfo("a.c", 5, 5))).isEqualTo("a.c:5:7");
    assertThat(call(inDebugInfo("a.c", 6, 5))).isEqualTo("a.c:6");
  }

  /** This is how gcc -E prints NULL and assert. */
  @Test
  void findsTheCallAmongLinesOfOneNumber() throws Exception {
    body("# 7\nsizeof(\n# 7\n ND()\n# 7\n ), g(\n# 7\n ND());\n# 8\n f(0);\n# 8\n ND();");
    assertThat(call(inDebugInfo("a.c", 7, 2))).isEqualTo("a.c:9:24");
    assertThat(call(inDebugInfo("a.c", 8, 2))).isEqualTo("a.c:13:24");
  }

  @Test
  void followsTheMacrosOfTheTasksHeaders() throws Exception {
    Files.writeString(directory.resolve("a.h"), "#include \"b.h\"\n#define any() some()");
    Files.writeString(directory.resolve("b.h"), "#include \"a.h\"\n#define some " + INT);
    Files.writeString(directory.resolve("a.c"), "#include \"a.h\"\nint main() { any(); }");
    locator =
        Locator.of(
            Task.Language.C, Optional.empty(), Sources.of(Task.c().input(directory).build()));
    Location at = call(Value.of(1), inDebugInfo("a.c", 2, 14));
    assertThat(at.column()).hasValue(18);
    assertThat(at.context().callee()).hasValue(INT);
  }

  @Test
  void aMacroCanMakeANondetCallAndReachTheError() throws Exception {
    body("#define MAYBE if (ND()) reach_error()\nx(); MAYBE;");
    assertThat(call(Value.of(1), inDebugInfo("a.c", 3, 6)).context().callee()).hasValue(INT);
    assertThat(target(inDebugInfo("a.c", 3, 6))).isEqualTo("a.c:3:6");
  }

  @Test
  void refusesWhatIsNotThere() throws Exception {
    body("x = y;\nND();");
    assertThrows(InputException.class, () -> call(inDebugInfo("a.c", 2, 5)));
    assertThrows(InputException.class, () -> call(inDebugInfo("a.c", 9, 1)));
    assertThrows(InputException.class, () -> call(inDebugInfo("b.c", 3, 1)));
    assertThrows(InputException.class, () -> call(Value.of(0.5), inFile("a.c", 3, 1)));
    assertThrows(
        InputException.class, () -> locator.defaultProperty(Violation.unknown(), diagnostics));
  }

  @Test
  void aForkSitsAtItsClosingParenthesis() throws Exception {
    body("if (pthread_create(&t, f(0), g, 0)) x();");
    for (CallSite site :
        List.of(inDebugInfo("a.c", 2, 5), inFile("a.c", 2, 34), inFile("a.c", 2, 0))) {
      Location at = locator.fork(new Counterexample.Forked(site, 0, Optional.empty()), diagnostics);
      assertThat(at.toString()).isEqualTo("a.c:2:34");
    }
  }

  @Test
  void aTargetIsTheStartOfItsUnit() throws Exception {
    body("p[i] =\n  *q;\nint a = 1 + *q;\nif (a && *q) a ? reach_error() : 0;");
    assertThat(target(inDebugInfo("a.c", 3, 3))).isEqualTo("a.c:2:1");
    assertThat(target(inDebugInfo("a.c", 4, 13))).isEqualTo("a.c:4:9");
    assertThat(target(inDebugInfo("a.c", 5, 10))).isEqualTo("a.c:5:5");
    assertThat(target(inDebugInfo("a.c", 5, 18))).isEqualTo("a.c:5:18");
  }

  @Test
  void aTargetWithoutAColumnIsNeverInvented() throws Exception {
    body("if (a) reach_error();\n  x(1,\n 2);\nx(); y();");
    assertThat(target(inFile("a.c", 2, 0))).isEqualTo("a.c:2:8");
    assertThat(target(inFile("a.c", 4, 0))).isEqualTo("a.c:3:3");
    assertThat(target(inFile("a.c", 5, 0))).isEqualTo("a.c:5");
  }

  @Test
  void aTargetIsTheCallOfReachErrorAndNotItsBody() throws Exception {
    source("void reach_error() { abort(); }\nint main() { reach_error(); }", UTF_8);
    assertThat(target(inFile("libc.c", 9, 1), inFile("a.c", 1, 22), inFile("a.c", 2, 14)))
        .isEqualTo("a.c:2:14");
  }

  @Test
  void theEndOfMainYieldsToTheReturnBeforeIt() throws Exception {
    body("if (a) return 1;\nx();");
    assertThat(target(inFile("a.c", 4, 1), inFile("a.c", 2, 8))).isEqualTo("a.c:2:8");
    assertThat(target(inFile("a.c", 4, 1), inFile("a.c", 3, 1))).isEqualTo("a.c:4:1");
  }

  @Test
  void withoutADataModelACallFitsEither() throws Exception {
    body("long a = __VERIFIER_nondet_long();");
    Locator.Call call = locator.callsOn(sources.files().get(0), 2).get(0);
    assertThat(call.variable()).hasValue("a");
    assertThat(call.fit().apply(Value.of(1L << 40))).isPresent();
    assertThat(call.fit().apply(Value.of(0.5))).isEmpty();
    assertThat(locator.statementsOn(sources.files().get(0), 2).stream().map(Location::toString))
        .containsExactly("a.c:2:1", "a.c:2:10");
  }
}
