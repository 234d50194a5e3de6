package io.github.witnesskit.source.java.names;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.java.IndexedJava;
import io.github.witnesskit.source.java.JavaFacts;
import io.github.witnesskit.testing.Scratch;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In these sources, {@code is("VARIABLE a b")} states what names mean where that call stands. */
class NamesTest {
  @TempDir Path directory;

  private static void check(IndexedJava java) throws SourceException {
    List<Construct.Call> claims =
        java.calls().stream().filter(call -> call.callee().orElseThrow().equals("is")).toList();
    assertThat(claims).isNotEmpty();
    for (Construct.Call claim : claims) {
      List<String> words = List.of(java.text(claim.range()).split("\"", -1)[1].split(" ", -1));
      for (String name : words.subList(1, words.size())) {
        assertWithMessage("%s at %s", name, claim.range().start())
            .that(
                claim.scope().meaningOf(name) == Meaning.OBJECT
                    ? Meaning.VARIABLE
                    : claim.scope().meaningOf(name))
            .isEqualTo(Meaning.valueOf(words.get(0)));
      }
    }
  }

  @Test
  void localsFollowTheBlocks() throws Exception {
    check(
        IndexedJava.ofBody(
            directory,
            """
            is("UNDECLARED a Local"); int a; { int b; is("VARIABLE a b args"); } is("UNDECLARED b");
            for (int i = 0; is("VARIABLE i"); ) {} for (int e : is("UNDECLARED e i")) is("VARIABLE e");
            try (R r = null) { is("VARIABLE r"); } catch (E c) { is("VARIABLE c"); is("UNDECLARED r"); }
            switch (a) { case 1: int s; case 2: is("VARIABLE s"); } is("UNDECLARED s c");
            f(p -> is("VARIABLE p a")); class Local<T> { int m = is("TYPE T Local"); }
            new Object() { int own = is("VARIABLE own a"); }; is("UNDECLARED own p T");"""));
  }

  @Test
  void patternVariablesAreWhereTheyMatched() throws Exception {
    check(
        IndexedJava.ofBody(
            directory,
            """
            if (o instanceof String a && is("VARIABLE a")) is("VARIABLE a"); else is("UNDECLARED a");
            if (o instanceof String b || is("UNDECLARED b")) {}
            if (!(o instanceof String c)) { is("UNDECLARED c"); return; } is("VARIABLE c");
            if (!(o instanceof String d)) f(); is("UNDECLARED d a");
            if (!(o instanceof String e)) while (p) {} is("UNKNOWN e");
            while (!(o instanceof String g)) {} is("VARIABLE g");
            switch (o) { case P(int h) when is("VARIABLE h") -> {} default -> is("UNDECLARED h"); }"""));
  }

  @Test
  void membersAreInheritedAcrossFiles() throws Exception {
    Scratch.write(
        directory,
        "p/Base.java",
        """
        package p;
        public class Base extends java.util.ArrayList<String> implements Limits {
          protected int open; int samePackage; private int secret; public static class Nested {}
        }
        interface Limits { int MAX = 1; }""");
    check(
        IndexedJava.of(
            directory,
            """
            import p.*;
            class Main extends Base {
              enum E { A; int i = is("VARIABLE A later open MAX modCount"); }
              void f() { is("UNDECLARED samePackage secret A"); is("FUNCTION f size"); }
              int later = is("TYPE Base Nested E Main");
            }"""));
  }

  @Test
  void importsAndTheJdkAreKnown() throws Exception {
    Scratch.write(directory, "Others.java", "class Second {}");
    check(
        IndexedJava.of(
            directory,
            """
            import java.util.*; import far.Away; import static java.lang.Math.*;
            import static far.Away.ONE;
            class Main {{
              is("TYPE Integer List Away Second"); is("VARIABLE PI"); is("FUNCTION abs");
              is("UNDECLARED x File"); is("UNKNOWN ONE java far");
            }}"""));
  }

  @Test
  void whatLiesOutsideTheTaskIsUnknown() throws Exception {
    check(IndexedJava.of(directory, "import far.*; class Main {{ is(\"UNKNOWN X\"); }}"));
    check(
        IndexedJava.of(
            directory,
            "class Main extends far.Away { int a = is(\"UNKNOWN x\") + is(\"VARIABLE a\"); }"));
  }

  @Test
  void aFileWithoutAClassHasMembers() throws Exception {
    check(
        IndexedJava.of(
            directory, "int a; void main(int b) { is(\"VARIABLE a b\"); is(\"UNDECLARED c\"); }"));
  }

  @Test
  void cyclicInheritanceEnds() throws Exception {
    check(
        IndexedJava.of(
            directory, "class A extends Main.B {} class Main extends A {{ is(\"UNKNOWN x\"); }}"));
  }

  @Test
  void aLoopSeesItsOwnVariableButADeclarationDoesNot() throws Exception {
    Outline outline = IndexedJava.ofBody(directory, "int x = 0; for (int i = 0;;) {}").outline();

    assertThat(outline.loops().all().get(0).scope().meaningOf("i")).isEqualTo(Meaning.VARIABLE);
    assertThat(outline.statements().on(2).get(0).scope().meaningOf("x"))
        .isEqualTo(Meaning.UNDECLARED);
  }

  @Test
  void namesResolveInFilesWhoseTreeWasNotKept() throws Exception {
    for (int i = 0; i < 50; i++) {
      Scratch.write(directory, "C" + i + ".java", "class C" + i + " { int f" + i + " = g(); }");
    }
    JavaFacts facts = IndexedJava.of(directory, "class Main {}").facts();

    for (int i = 0; i < 50; i++) {
      Outline outline =
          facts.outline(facts.files().sources().named("C" + i + ".java").orElseThrow());
      assertThat(outline.calls().all().get(0).scope().meaningOf("f" + i))
          .isEqualTo(Meaning.VARIABLE);
    }
  }
}
