package io.github.witnesskit.replay;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.Property.NO_RUNTIME_EXCEPTION;
import static io.github.witnesskit.Property.VALID_ASSERT;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Witness;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.testing.Arbitrary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordTest {
  @TempDir Path directory;

  @Test
  void tellsCallsAndAssertionsOnOneLineApart() throws IOException {
    Subject s =
        Subject.main(
            directory,
            VALID_ASSERT,
            "int x = Verifier.nondetBoolean() ? Verifier.nondetInt() : -Verifier.nondetInt();\r\n"
                + "assert x > 0;assert x > 5;if (x > 6) assert false; else assert x < 0;");
    assertThat(s.record(0, 1)).containsExactly("3:32", "3:79", "4:1").inOrder();
    assertThat(s.record(1, 1)).containsExactly("3:32", "3:55", "4:14").inOrder();
    assertThat(s.record(1, 7)).contains("4:38");
    assertThat(s.record(1, 6)).contains("4:57");
  }

  @Test
  void tellsTheStatementThatThrew() throws IOException {
    Subject s =
        Subject.main(
            directory,
            NO_RUNTIME_EXCEPTION,
            """
            int x = Verifier.nondetInt();
            int p = 6 / x;int q = 6 / (x - 1); do { p = 6 / (x - 2); } while (6 / (x - 3) > 9);
            try { p = 6 / (x - 4); } finally { q = 6 / 2 * q; } Runnable r = () -> List.of().get(x); r.run();""");
    assertThat(s.record(0)).contains("4:1");
    assertThat(s.record(1)).contains("4:15");
    assertThat(s.record(2)).contains("4:41");
    assertThat(s.record(3)).contains("4:36");
    assertThat(s.record(4)).contains("5:7");
    assertThat(s.record(5)).contains("5:72");
  }

  @Test
  void passesOverTheMethodsThatJavacGenerates() throws IOException {
    Subject s =
        Subject.members(
            directory,
            NO_RUNTIME_EXCEPTION,
            """
            enum Color { RED }
            static class Key implements Comparable<Key> {
            public int compareTo(Key k) { return 0; } }
            public static void main(String[] a) { int x = Verifier.nondetInt();
            if (x == 0) Color.valueOf("x");
            if (x == 1) ((Comparable) new Key()).compareTo("x");
            class L implements Comparable<L> { public int compareTo(L o) { return 1 / (x - 3); } }
            Comparable c = new L(); c.compareTo(x == 2 ? "x" : c); }""");
    assertThat(s.record(0)).contains("6:13");
    assertThat(s.record(1)).contains("7:13");
    assertThat(s.record(2)).contains("9:25");
    assertThat(s.record(3)).contains("8:64");
  }

  @Test
  void theCodeAfterASwitchExpressionIsNotItsLastArm() throws IOException {
    String body = "int z = 0; z = switch (z) { case 0 -> 0; default -> 1; } / z;";
    assertThat(Subject.main(directory, NO_RUNTIME_EXCEPTION, body).record()).contains("3:12");
  }

  @Test
  void anErrorOutOfAConditionIsNotTheAssertions() throws IOException {
    String body = "class L { boolean f() { throw new AssertionError(); } } assert new L().f();";
    assertThat(Subject.main(directory, VALID_ASSERT, body).record()).containsExactly("3:25");
  }

  @Test
  void anAssertionKeepsItsColumnBelowAStackTracesDepth() throws IOException {
    String members =
        """
        static void f(int n) { if (n > 0) f(n - 1); try { assert n > 0; } catch (Error e) {} }
        public static void main(String[] a) { f(2000); }""";
    assertThat(Subject.members(directory, VALID_ASSERT, members).record()).containsExactly("2:51");
  }

  @Test
  void everyValueReachesTheProgramUnchanged() throws IOException {
    Arbitrary arbitrary = new Arbitrary(7);
    List<String> texts = Stream.generate(arbitrary::text).limit(200).toList();
    Subject s =
        Subject.main(
            directory,
            VALID_ASSERT,
            "List<String> all = new ArrayList<>();\n"
                + "while (all.size() < 200) all.add(Verifier.nondetString());\n"
                + "assert all.hashCode() != "
                + texts.hashCode()
                + " || Float.floatToRawIntBits(Verifier.nondetFloat()) != 0x80000000;");
    List<Value> values =
        Stream.concat(texts.stream().map(Value::of), Stream.of(Value.of(-0f))).toList();
    Recording recording = s.replay().run(values);
    assertThat(recording.values()).isEqualTo(values);
    s.replay().validate(s.witnessOf(recording)).assertConfirmed();
  }

  @Test
  void aValueGetsTheTypeOfItsCall() throws IOException {
    Subject s =
        Subject.main(
            directory,
            VALID_ASSERT,
            """
            Verifier.nondetByte(); Verifier.nondetChar(); Verifier.nondetFloat();
            Verifier.nondetDouble(); Verifier.nondetString();
            assert false;""");
    Recording recording =
        s.replay().run(List.of(Value.of(-5L), Value.of("7"), Value.of(0.1), Value.of("NaN")));
    assertThat(recording.values())
        .containsExactly(
            Value.of((byte) -5), Value.of('7'), Value.of(0.1f), Value.of(Double.NaN), Value.of(""))
        .inOrder();
    assertThat(Subject.codes(recording)).containsExactly("default-value");
    assertThat(assertThrows(InputException.class, () -> s.replay().run(List.of(Value.of(300)))))
        .hasMessageThat()
        .isEqualTo(
            "Main.java:3:21: error: the call returns byte, which cannot be value 1, \"300\"");
  }

  @Test
  void aNumberBeyondLongIsADoubleForJava() throws IOException {
    Subject s = Subject.main(directory, VALID_ASSERT, "assert Verifier.nondetDouble() < 0;");
    assertThat(s.replay().run(List.of(Value.ofBits(Value.Type.UNSIGNED_LONG, -1))).values())
        .containsExactly(Value.of(0x1p64));
  }

  @Test
  void cTakesABooleanAndTheLargestUnsignedValue() throws IOException {
    Replay replay =
        Subject.c(
                directory,
                Property.UNREACH_CALL,
                "a.c",
                """
                _Bool __VERIFIER_nondet_bool(void); unsigned long __VERIFIER_nondet_ulong(void);
                int main(void) { if (__VERIFIER_nondet_bool() && !~__VERIFIER_nondet_ulong()) reach_error(); }""")
            .replay();
    Value largest = Value.ofBits(Value.Type.UNSIGNED_LONG, -1);
    List<Value> values = List.of(Value.of(true), largest);

    assertThat(replay.run(values).orElseThrow().events()).hasSize(2);
    try (QuickRuns runs = replay.quickRuns()) {
      assertThat(runs.run(values).values()).containsExactly(Value.of(1), largest).inOrder();
    }
  }

  @Test
  void saysHowARunWithoutAViolationEnded() throws IOException {
    Recording recording = Subject.main(directory, VALID_ASSERT, "").replay().run(List.of());
    assertThat(recording.counterexample()).isEmpty();
    assertThat(recording.ending()).isEqualTo("the program ended without a violation");
  }

  @Test
  void aValueThroughAReferenceIsTheResultOfItsOuterCall() throws IOException {
    Subject s =
        Subject.main(
            directory,
            VALID_ASSERT,
            """
            java.util.function.IntSupplier s = Verifier::nondetInt; int sum = 0;
            for (int i = 0; i < 3; i++) sum = 1000 * sum + Math.abs(0) + s.getAsInt();
            sum += java.util.stream.IntStream.generate(s).limit(2).sum();
            assert sum != 417_983;""");
    assertThat(s.record(0, 417, 900, 80, 3))
        .containsExactly("4:73", "4:73", "4:73", "5", "5", "6:1")
        .inOrder();
  }

  @Test
  void aGraphMeansTheInputAmongMethodsOfItsName() throws IOException {
    Subject s =
        Subject.members(
            directory,
            VALID_ASSERT,
            """
            int nondetInt() { return 1; } public static void main(String[] a) {
            int x = new Main().nondetInt() + Verifier.nondetInt();
            assert x != 6; }""");
    Location edge = Location.wholeLine("Main.java", 3);
    Location named = edge.with(edge.context().calling("nondetInt"));
    Witness graph = s.graph(s.returns(3, 0, 5));
    s.validate(graph.waypoints().get(0).at(named), graph.waypoints().get(1)).assertConfirmed();
  }

  /** The route of a stack trace, that of {@code record}, and both conversions of a graph. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "throw~new AssertionError();",
        "throw~(new AssertionError());",
        "AssertionError e = new AssertionError(); throw~e;",
        "assert~a == null;"
      })
  void eachRouteGivesOneTarget(String body) throws IOException {
    Subject s = Subject.main(directory, VALID_ASSERT, body.replace('~', '\n'));
    Recording recording = s.replay().run(List.of());
    List<Witness> routes = new ArrayList<>(List.of(s.witnessOf(recording)));
    int lineInStackTrace = body.startsWith("throw") ? 4 : 3;
    CallSite frame = CallSite.inClass("Main", "Main.java", lineInStackTrace);
    routes.add(
        Witnesses.of(s.task())
            .violation(Violation.of("java.lang.AssertionError", List.of(frame)))
            .build());
    Witness graph = s.graph(s.target(4, 0));
    routes.add(Witnesses.of(s.task()).from(graph).build());
    routes.add(s.witnessOf(s.replay().upgrade(graph)));
    for (Witness witness : routes) {
      assertThat(Subject.places(witness)).containsExactly("4:1");
    }
  }

  @Test
  void aCallInOnlySomeVisitsDoesNotTurnTheArgumentsAround() throws IOException {
    Subject s =
        Subject.c(
            directory,
            """
            int sub(int a, int b) { return a - b; }
            int main(void) { int s = 0;
              for (int i = 0; i < 2; i++) s += sub(i ? __VERIFIER_nondet_int() : 0, __VERIFIER_nondet_int());
              if (s == 1000) reach_error(); }""");
    assertThat(s.record(1, 1003, 2)).hasSize(4);
  }

  @Test
  void bytesOfMemoryAreNotDroppedWithoutAWord() throws IOException {
    Subject s =
        Subject.c(
            directory,
            """
            void __VERIFIER_nondet_memory(void *, unsigned long);
            int main(void) { char b; __VERIFIER_nondet_memory(&b, 1); if (b == 7) reach_error(); }""");
    assertThat(Subject.codes(s.replay().run(List.of(Value.of(7)))))
        .containsExactly("unstated-input");
  }

  @Test
  void aRunThatNoWitnessStatesIsAnError() throws IOException {
    // Without a column, the value would be the result of one().
    Subject s =
        Subject.c(
            directory,
            """
            #define INPUT __VERIFIER_nondet_int()
            int one(void) { return 1; }
            int main(void) { int x = one(); x += INPUT; if (x == 8) reach_error(); }""");
    assertThat(Subject.codes(s.replay().run(List.of(Value.of(7))))).containsExactly("unconfirmed");
  }
}
