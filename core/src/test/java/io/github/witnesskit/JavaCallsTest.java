package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.JavaTask.IMPORT;
import static io.github.witnesskit.JavaTask.inMain;

import io.github.witnesskit.Task.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The call that a reported value belongs to. */
class JavaCallsTest {
  private static final Value INT = Value.of(1);
  private JavaTask task;

  @BeforeEach
  void createTask(@TempDir Path directory) {
    task = new JavaTask(directory);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/* Verifier.nondetInt() */ String s = \"Verifier.nondetInt()\"; Verifier.nondetInt( /* ) */ /*>*/);",
        "\tString s = \"😀é\";\tint x = org.sosy_lab.sv_benchmarks.Verifier.nondetInt(/*>*/);",
        "String s = \"\\u00e9\\\\u\"; int x = Verifier.nondet\\u0049nt(/*>*/);",
        "// \\u000a int x = Verifier.nondetInt(/*>*/);",
        "int x = other.nondetInt() + nondetInt() + my.Verifier.nondetInt() + Verifier.nondetInt(/*>*/);",
        "int x = Verifier.nondetInt(\n\n/*>*/);",
        "Verifier v = null; int x = v.nondetInt(/*>*/) + Verifier.nondetInt();",
        "int x = new Verifier().nondetInt(/*>*/) + Verifier.nondetInt();",
        "enum E { A } int x = Verifier.nondetInt(/*>*/);",
        "yield(); int _ = Verifier.nondetInt(/*>*/);",
        "var y = switch (o) { case Point(int a, var _) when a > 0 -> Verifier.nondetInt(/*>*/); default -> { yield 1; } };",
        "int x = Verifier.nondetLong() > 0 ? Verifier.nondetInt(/*>*/) : 0;"
      })
  void findsTheFirstRealCallThatFits(String statements) throws Exception {
    assertThat(task.main(statements).locate(INT, inMain(2, 0))).isEqualTo(task.marks().get(0));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "import static org.sosy_lab.sv_benchmarks.Verifier.*; class Main { int x = nondetInt(/*>*/); }",
        "import static org.sosy_lab.sv_benchmarks.Verifier.*; class Main { class A extends B { int y = nondetInt(); } int x = nondetInt(/*>*/); } class B { int nondetInt() { return 0; } }",
        "import my.Verifier; class Main { int x = Verifier.nondetInt() + org.sosy_lab.sv_benchmarks.Verifier.nondetInt(/*>*/); }",
        "import org.sosy_lab.sv_benchmarks.*; class A { class Verifier {} int y = Verifier.nondetInt(); } class Main { int x = Verifier.nondetInt(/*>*/); }",
        "\ufeff" + IMPORT + "class Main { int x = Verifier.nondetInt(/*>*/); }",
        IMPORT + "void main() { int x = Verifier.nondetInt(/*>*/); }"
      })
  void followsImportsAndShadowing(String source) throws Exception {
    assertThat(task.file("Main.java", source).locate(INT, inMain(1, 0)))
        .isEqualTo(task.marks().get(0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void anyLineEndCounts(String end) throws Exception {
    task.file(
        "Main.java",
        String.join(
            end,
            IMPORT,
            "class Main { String s = \"\"\"",
            "\\u0041 Verifier.nondetInt()\"\"\"; int x = Verifier.nondetInt(/*>*/); }"));
    assertThat(task.locate(INT, inMain(3, 0))).isEqualTo(task.marks().get(0));
  }

  @Test
  void leavesTheColumnOutWhenSeveralCallsFit() throws Exception {
    task.main("long x = Verifier.nondetLong() + Verifier.nondetInt() + Verifier.nondetInt();");
    assertThat(task.locate(INT, inMain(2, 0))).isEqualTo("src/Main.java:2");
    assertThat(task.locate(INT, CallSite.of(new StackTraceElement("Main", "main", "Main.java", 2))))
        .isEqualTo("src/Main.java:2");
    assertThat(task.codes()).contains("no-column");
  }

  @Test
  void theFramesMethodTellsALambdaFromItsSurroundings() throws Exception {
    task.main("run(() -> Verifier.nondetInt(/*>*/), Verifier.nondetInt(/*>*/));");
    assertThat(task.locate(INT, inMain(2, -1).inMethod("lambda$main$0")))
        .isEqualTo(task.marks().get(0));
    assertThat(
            task.locate(INT, inMain(2, 0).inMethod("main([Ljava/lang/String;)V").inBytecodeOrder()))
        .isEqualTo(task.marks().get(1));
  }

  @Test
  void inBytecodeUpdatesFollowTheirBodies() throws Exception {
    task.main(
        "for (i = @; ; i += @) for (; ; j += @) n += @; n = @;"
            .replace("@", "Verifier.nondetInt(/*>*/)"));
    List<Integer> textIndexes = new ArrayList<>();
    for (int index = 0; index < 5; index++) {
      textIndexes.add(task.marks().indexOf(task.locate(INT, inMain(2, index).inBytecodeOrder())));
    }
    assertThat(textIndexes).containsExactly(0, 3, 2, 1, 4).inOrder();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "try { x = @; } catch (Error e) { x = @; } finally { x = @; }",
        "final boolean DEBUG = false; if (DEBUG) x = @; x = @;",
        "x = false ? @ : @;"
      })
  void whereJavacCopiesOrDropsCodeAnIndexInBytecodeTellsNothing(String statements)
      throws Exception {
    task.main(statements.replace("@", "Verifier.nondetInt()"));
    assertThat(task.locate(INT, inMain(2, 1).inBytecodeOrder())).isEqualTo("src/Main.java:2");
  }

  @Test
  void theClassAndDescriptorTellMethodsOnOneLineApart() throws Exception {
    task.file(
        "Main.java",
        IMPORT
            + "class Main { int g() { return @; } int g(int x) { return @; } class P { int g() { return @; } } Object o = new Object() { int g() { return @; } }; }"
                .replace("@", "Verifier.nondetInt(/*>*/)"));
    assertThat(task.locate(INT, inMain(1, 0).inMethod("g(I)I").inBytecodeOrder()))
        .isEqualTo(task.marks().get(1));
    assertThat(task.locate(INT, CallSite.inClass("Main$P", "Main.java", 1)))
        .isEqualTo(task.marks().get(2));
    assertThat(task.locate(INT, CallSite.inClass("Main$1", "Main.java", 1)))
        .isEqualTo(task.marks().get(3));
  }

  @Test
  void untypedTextThatMeansOneNumberOnlyLosesItsColumn() throws Exception {
    task.main("f(Verifier.nondetChar(), Verifier.nondetLong(), Verifier.nondetShort());");
    Witness witness =
        Written.by(
            task.witnesses()
                .from(
                    new Counterexample(
                        List.of(new Counterexample.ReturnedText("97", inMain(2, -1), 0)),
                        Violation.unknown())));
    assertThat(JavaTask.places(witness)).containsExactly("src/Main.java:2");
    assertThat(
            ((Waypoint.FunctionReturn) witness.waypoints().get(0)).constraint().text(Language.JAVA))
        .isEqualTo("\\result == 97");
  }

  @Test
  void anyColumnOfACallMeansItsEnd() throws Exception {
    task.main("Verifier.nondetInt(); Verifier.nondetInt(/*>*/);");
    assertThat(task.locate(INT, CallSite.inFile("Main.java", 2, 23)))
        .isEqualTo(task.marks().get(0));
    assertThat(task.locate(INT, CallSite.inFile("/elsewhere/src/Main.java", 2, 47)))
        .isEqualTo(task.marks().get(0));
  }

  @Test
  void classesAreFoundByWhatFilesDeclare() throws Exception {
    String body = " { int x = Verifier.nondetInt(/*>*/); }";
    task.file("a/Node.java", "package a; " + IMPORT + "class Node" + body)
        .file("a/b/Node.java", "/* package a; */ package b; " + IMPORT + "class Node" + body)
        .file("odd/Other.java", "package p.q; " + IMPORT + "class Other {} class Sec$ond" + body);
    assertThat(task.locate(INT, CallSite.inClass("a/Node$1", "Node.java", 1)))
        .isEqualTo(task.marks().get(0));
    assertThat(task.locate(INT, CallSite.inClass("b.Node$Inner", null, 1)))
        .isEqualTo(task.marks().get(1));
    assertThat(task.locate(INT, CallSite.inClass("p.q.Sec$ond", "Other.java", 1)))
        .isEqualTo(task.marks().get(2));
    assertThat(task.locate(INT, CallSite.inClass("p.q.Sec$ond$2", "", 1)))
        .isEqualTo(task.marks().get(2));
  }

  @Test
  void aValueThatCannotBeLocatedEndsTheValues() throws Exception {
    task.main("Verifier.nondetInt(/*>*/);\n/*>*/assert false;");
    for (CallSite lost :
        List.of(
            CallSite.inClass("other.Main", "Main.java", 2),
            inMain(99, 0),
            inMain(-1, 0),
            CallSite.inFile("../../etc/passwd", 1, 1))) {
      Witness witness =
          Written.by(
              task.witnesses()
                  .returned(INT, inMain(2, 0))
                  .returned(INT, lost)
                  .returned(INT, inMain(2, 0))
                  .violation(Violation.at(inMain(3, -1))));
      assertThat(JavaTask.places(witness)).isEqualTo(task.marks());
    }
    assertThat(task.codes()).isEqualTo(Collections.nCopies(4, "lost-value"));
  }

  @Test
  void aMethodInheritedFromAnotherFileHidesTheStaticImport() throws Exception {
    task.file(
            "Main.java",
            IMPORT
                + "import static org.sosy_lab.sv_benchmarks.Verifier.*; class Main extends Base { int x = nondetInt() + Verifier.nondetInt(/*>*/); }")
        .file(
            "Base.java",
            IMPORT + "class Base extends Root { Main main; int y = Verifier.nondetInt(); }")
        .file("Root.java", "class Root { static int nondetInt() { return 0; } }");
    assertThat(task.locate(INT, inMain(1, -1))).isEqualTo(task.marks().get(0));
  }

  @Test
  void aValueThatMayComeThroughAMethodReferenceGetsNoColumn() throws Exception {
    task.main(
            "int x = Other.input.getAsInt() + Verifier.nondetInt(/*>*/);\nx = Verifier.nondetInt(/*>*/);\nf(Verifier.nondetLong(/*>*/));")
        .file(
            "Other.java",
            IMPORT + "class Other { static IntSupplier input = Verifier :: nondetInt; }");
    assertThat(task.locate(INT, inMain(2, -1))).isEqualTo("src/Main.java:2");
    assertThat(
            List.of(
                task.locate(INT, inMain(2, 0)),
                task.locate(INT, inMain(3, -1)),
                task.locate(Value.of(1L), inMain(4, -1))))
        .isEqualTo(task.marks());
  }

  @Test
  void aClosingParenthesisBelowTheOpeningOneGetsANote() throws Exception {
    task.main("Verifier\n.nondetInt();\nVerifier.nondetInt(\n);").locate(INT, inMain(3, 0));
    assertThat(task.codes()).doesNotContain("validator-limit");
    task.locate(INT, inMain(4, 0));
    assertThat(task.codes()).contains("validator-limit");
  }

  @Test
  void untypedTextTakesTheTypeOfItsCall() throws Exception {
    task.main("Verifier.nondetChar();\nVerifier.nondetInt(); Verifier.nondetString();");
    List<Counterexample.Event> events =
        List.of(
            new Counterexample.ReturnedText("97", inMain(2, -1), 0),
            new Counterexample.ReturnedText("abc", inMain(3, -1), 0),
            new Counterexample.ReturnedText("5", inMain(3, -1), 0));
    Witness witness =
        Written.by(task.witnesses().from(new Counterexample(events, Violation.unknown())));
    assertThat(witness.waypoints().stream().map(w -> ((Waypoint.FunctionReturn) w).constraint()))
        .containsExactly(
            new Constraint.Result(Value.of('a')), new Constraint.Result(Value.of("abc")));
    assertThat(task.codes()).contains("lost-value");
  }
}
