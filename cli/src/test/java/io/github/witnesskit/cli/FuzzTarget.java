package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static io.github.witnesskit.cli.FuzzChecks.assertReadable;
import static io.github.witnesskit.cli.FuzzChecks.assertStable;
import static io.github.witnesskit.cli.FuzzChecks.cTask;
import static io.github.witnesskit.cli.FuzzChecks.read;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.EventFile;
import io.github.witnesskit.Evidence;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Invariants;
import io.github.witnesskit.Markers;
import io.github.witnesskit.Report;
import io.github.witnesskit.ReportedProof;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.boogie.Argument;
import io.github.witnesskit.boogie.InlineCode;
import io.github.witnesskit.boogie.InlineCodeException;
import io.github.witnesskit.expression.Expressions;
import io.github.witnesskit.replay.TestSuite;
import io.github.witnesskit.replay.testcomp.SuiteWriter;
import io.github.witnesskit.smackd.SmackTrace;
import io.github.witnesskit.source.c.lex.CLexer;
import io.github.witnesskit.testing.Scratch;
import io.github.witnesskit.text.Printable;
import io.github.witnesskit.viewer.Viewer;
import io.github.witnesskit.yaml.YamlFormat;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * What must hold for any input of the parsers that we wrote. {@link FuzzTargetTest} tries them in
 * the build, and Jazzer outside it, with the target's name in the system property {@code target}.
 */
public enum FuzzTarget {
  SMACK_FRAMING(
      "SMACK {2.4}\nsmackd json\n{\"passed?\": false, \"failsAt\": {\"file\": \"a.c\", \"line\": \"2\"}, \"traces\": [{\"threadid\": 1, \"file\": \"a.c\", \"line\": 2, \"column\": 1, \"description\": \"Done\"}]}\nNone") {
    @Override
    void check(byte[] data, Path directory) throws IOException {
      SmackTrace trace = SmackTrace.read(new ByteArrayInputStream(data), "trace");
      StringWriter written = new StringWriter();
      trace.write(written);
      assertThat(read(written.toString()).steps()).hasSize(trace.steps().size());
    }
  },
  SMACK_DESCRIPTIONS(
      "CALL f, smack:ext:__VERIFIER_nondet_int = 253bv8, smack:ext:__VERIFIER_nondet_float = 0x1.9Ae-1f24e8, FORK g, f:arg:x = 0+oo53e11, ASSERTION FAILS assert {:overflow} f(a, b);") {
    @Override
    void check(byte[] data, Path directory) throws IOException {
      SmackTrace trace =
          read(
              "{\"passed?\": false, \"traces\": [{\"file\": \"a.c\", \"line\": 1, \"column\": 18, \"description\": "
                  + Printable.json(text(data))
                  + "}]}");
      assertThat(trace.steps()).hasSize(1);
      Task task =
          cTask(
              directory,
              "int f() { return __VERIFIER_nondet_int() + __VERIFIER_nondet_float(); }"
                  .getBytes(UTF_8));
      assertReadable(task, trace.counterexample(task));
    }
  },
  C_LEXER(
      "# 1 \"a.c\"\nint main() { /* ) */ int x = __VERIFIER_nondet_\\\nint(); // \"\n#if 0\n'\n#endif\n for (;;) if (x) reach_error(); else do x = \"\\\"\"[0]; while (1); }") {
    @Override
    void check(byte[] data, Path directory) throws IOException {
      int end = 0;
      for (CLexer lexer = new CLexer(text(data)); lexer.next(); end = lexer.end()) {
        assertThat(lexer.start()).isAtLeast(end);
        assertThat(lexer.end()).isGreaterThan(lexer.start());
      }
      CallSite site = CallSite.inDebugInfo("a.c", 1 + data.length % 4, data.length % 37);
      Counterexample.Event value = new Counterexample.Returned(Value.of(1), site, 0);
      assertReadable(
          cTask(directory, data), new Counterexample(List.of(value), Violation.at(site)));
    }
  },
  MARKERS("a@@@@6@@@Main@@@f()V@@@0@@@Ljava/lang/String;@@@Main.java;Main@@Main.java@@8") {
    @Override
    void check(byte[] data, Path directory) throws IOException {
      if (!text(data).contains("@@")) {
        assertThat(Markers.read(new ByteArrayInputStream(data), "markers").producer()).isPresent();
        return;
      }
      String payload = Base64.getEncoder().encodeToString(data);
      Counterexample read =
          Markers.decode(
              Project.base64("[WITNESS] " + payload + "\n[WITNESS_TARGET] " + payload), "markers");
      assertThat(read.events().isEmpty())
          .isEqualTo(read.diagnostics().stream().anyMatch(d -> d.code().equals("lost-value")));
    }
  },
  LITERALS("-1.5e-7") {
    @Override
    void check(byte[] data, Path directory) {
      for (Value.Type type : Value.Type.values()) {
        Value.parse(type, text(data))
            .ifPresent(
                value -> assertThat(Value.parse(type, value.text().orElseThrow())).hasValue(value));
      }
      assertStable("\\result == " + text(data));
    }
  },
  CONSTRAINTS("(\\result.equals(\"a\\u0041\\7\") && x > -0x1.8p3f)") {
    @Override
    void check(byte[] data, Path directory) {
      assertStable(text(data));
    }
  },
  /** What is accepted prints as one line, which is accepted and prints the same. */
  EXPRESSIONS(
      "(int) \\at(a[i].b, Pre) + 0x1p3f >= 'c' ? !s.equals(\"\\n\") : sizeof(long *) /* x */ && \\result") {
    @Override
    void check(byte[] data, Path directory) throws IOException {
      for (Language language : Language.values()) {
        for (String text :
            List.of(text(data), text(data).replaceAll("!s\\.equals|sizeof\\(long \\*\\)", "-"))) {
          String code;
          try {
            code = Expressions.parse(text, language).code((keyword, operands) -> "k");
          } catch (InputException refused) {
            assertThat(refused.diagnostic().kind()).isAnyOf(Code.BAD_CONSTRAINT, Code.LIMIT);
            continue;
          }
          assertThat(code).matches("[ -~]+");
          try {
            assertThat(Expressions.parse(code, language).code((keyword, operands) -> "k"))
                .isEqualTo(code);
          } catch (InputException e) {
            assertWithMessage(code).that(e.diagnostic().kind()).isEqualTo(Code.LIMIT);
          }
        }
      }
    }
  },
  INLINE_FORMATS("call @f := @(@i, @);") {
    @Override
    void check(byte[] data, Path directory) {
      try {
        InlineCode code = InlineCode.of(text(data));
        String expanded =
            code.expand(
                code.placeholders().stream().map(p -> Argument.text("x")).toArray(Argument[]::new));
        assertThat(expanded).doesNotContain("@");
      } catch (InlineCodeException e) {
        assertThat(e.offset()).isAtMost(text(data).length());
      }
    }
  },
  EVENTS(Project.EVENTS) {
    @Override
    void check(byte[] data, Path directory) throws IOException {
      Counterexample read = EventFile.read(new ByteArrayInputStream(data), "events");
      Path source = Scratch.write(directory, "Main.java", Project.SOURCE);
      assertReadable(Task.java().input(source).build(), read);
    }
  },
  C_EVENTS(
      CEventsTest.EVENTS
          + """
          {"kind": "fork", "function": "f", "location": {"file_name": "a.c", "line": 6}}
          {"kind": "branching", "constraint": "default", "action": "cycle", "thread_id": 1, "location": {"file_name": "a.c", "line": 7}}
          {"kind": "target", "thread_id": 1, "location": {"file_name": "a.c", "line": 7}}
          """) {
    @Override
    void check(byte[] data, Path directory) throws IOException {
      Counterexample read = EventFile.read(new ByteArrayInputStream(data), "events");
      ByteArrayOutputStream written = new ByteArrayOutputStream();
      EventFile.write(read, written);
      Counterexample again =
          EventFile.read(new ByteArrayInputStream(written.toByteArray()), "written");
      assertThat(again.events()).isEqualTo(read.events());
      assertThat(again.violation()).isEqualTo(read.violation());
      Task task = cTask(directory, CEventsTest.SOURCE.getBytes(UTF_8));
      assertReadable(task, read, List.of(new YamlFormat()));
    }
  },
  /** A test case or a zip of some. What is read can be written, and means the same then. */
  TEST_CASES(
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <!DOCTYPE testcase PUBLIC "+//IDN a//DTD b//EN" "testcase.dtd" [<!ENTITY e "1">]>
      <testcase coversError="true"><input type="int">-7</input><input>0xffUL</input>
      <input>'\\377'</input><input>-0x1.8p3f</input><input>1e3L</input><input>nan</input></testcase>
      """) {
    @Override
    void check(byte[] data, Path directory) throws IOException {
      TestSuite suite = TestSuite.read(Files.write(directory.resolve("suite"), data));
      for (List<Value> values : suite.values()) {
        List<Value> again = SuiteWriter.asRead(values);
        for (int i = 0; i < values.size(); i++) {
          Value value = values.get(i);
          assertThat(again.get(i).as(value.type()).flatMap(Value::text)).isEqualTo(value.text());
        }
      }
    }
  },
  PROOF_EVENTS(
      """
      {"kind": "header", "version": 3, "witness_type": "correctness"}
      {"kind": "ghost_variable", "name": "g", "type": "int", "initial": 0}
      {"kind": "ghost_update", "variable": "g", "value": "g + 1", "location": {"file_name": "a.c", "line": 7}}
      {"kind": "predicate_definition", "name": "p", "parameters": [{"name": "n", "type": "int"}], "definition": "n < 9"}
      {"kind": "loop_invariant", "constraint": "p(g)", "labels": ["inductive"], "location": {"file_name": "a.c", "line": 6}}
      {"kind": "location_transition_invariant", "constraint": "i > \\\\at(i, AnyPrev)", "location": {"file_name": "a.c", "line": 7, "column": 5}}
      {"kind": "function_contract", "requires": "v", "ensures": "\\\\result", "location": {"file_name": "a.c", "line": 3}}
      """) {
    @Override
    void check(byte[] data, Path directory) throws IOException {
      Evidence read = EventFile.readEither(new ByteArrayInputStream(data), "events");
      if (!(read instanceof ReportedProof proof)) {
        return;
      }
      assertThat(Proofs.contents(Proofs.readBack(proof))).isEqualTo(Proofs.contents(proof));
      Task task = cTask(directory, Proofs.SOURCE.getBytes(UTF_8));
      Report report = Invariants.of(task).from(proof).onDiagnostic(found -> {}).writeTo(directory);
      assertWithMessage("%s", report.diagnostics()).that(report.files()).containsKey("yaml");
      Viewer.of(task).read(new ByteArrayInputStream(data), "events");
    }
  };

  private static Path scratch;

  /** A valid input to start from. */
  final String seed;

  FuzzTarget(String seed) {
    this.seed = seed;
  }

  /** Jazzer's entry. */
  public static void fuzzerTestOneInput(byte[] data) throws IOException {
    if (scratch == null) {
      scratch = Files.createTempDirectory("fuzz");
    }
    valueOf(System.getProperty("target")).run(data, scratch);
  }

  /** Writes each target's seed into a corpus directory of its name. */
  public static void main(String[] args) throws IOException {
    for (FuzzTarget target : values()) {
      Scratch.write(Path.of(args[0]), target + "/seed", target.seed);
    }
    Path zip = Path.of(args[0], TEST_CASES.name(), "seed.zip");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
      out.putNextEntry(new ZipEntry("suite/test-1.xml"));
      out.write(TEST_CASES.seed.getBytes(UTF_8));
    }
  }

  /** Returns false if the input was refused in the proper way. */
  boolean run(byte[] data, Path directory) throws IOException {
    try {
      check(data, directory);
      return true;
    } catch (InputException refusal) {
      return false;
    }
  }

  abstract void check(byte[] data, Path directory) throws IOException;

  private static String text(byte[] data) {
    return new String(data, UTF_8);
  }
}
