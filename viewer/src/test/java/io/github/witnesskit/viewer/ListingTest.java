package io.github.witnesskit.viewer;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.viewer.Samples.JAVA;
import static io.github.witnesskit.viewer.Samples.returned;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.testing.Arbitrary;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ListingTest {
  private static final List<Counterexample.Event> ONE = List.of(returned(Value.of(1), 4));

  @TempDir Path directory;

  @Test
  void theViolationComesFirstAndEachStepHasItsLineCaretAndValue() throws IOException {
    View view =
        Samples.java(
            directory, JAVA, List.of(returned(Value.of(1), 4), returned(Value.of("a"), 5)));

    assertThat(view.listing())
        .isEqualTo(
            """
            violation: java.lang.AssertionError
              --> Main.java:6:5 in Main.main
              6 |     assert n == 0;
                |     ^~~~~~~~~~~~~~
                = producer: Prover 2.1

            step 1: Main.java:4:32 in Main.main
              4 |     int n = Verifier.nondetInt();
                |             ~~~~~~~~~~~~~~~~~~~^ returns 1

            step 2: Main.java:5:43 in Main.main
              5 |     while (n-- > 0) Verifier.nondetString();
                |                     ~~~~~~~~~~~~~~~~~~~~~~^ returns "a"

            step 3: Main.java:6:5 in Main.main
              6 |     assert n == 0;
                |     ^~~~~~~~~~~~~~ java.lang.AssertionError
            """);
  }

  @Test
  void theCaretAllowsForTabsEscapesAndWideCharacters() throws IOException {
    String source = JAVA.replace("    int n =", "\tint n = /*\033 漢😀e\u0301*/");

    assertThat(Samples.java(directory, source, ONE).listing())
        .contains(
            "  4 |     int n = /*\\u001b 漢😀e\u0301*/ Verifier.nondetInt();\n    | "
                + " ".repeat(29)
                + "~~~~~~~~~~~~~~~~~~~^ returns 1");
  }

  @Test
  void aLongLineIsCutAroundTheCaret() throws IOException {
    String filler = "/*" + "x".repeat(5000) + "*/";
    String source =
        JAVA.replace(
            "int n = Verifier.nondetInt();", filler + "int n = Verifier.nondetInt();" + filler);

    List<String> step =
        Samples.java(directory, source, ONE).listing().lines().skip(7).limit(2).toList();

    assertThat(step.get(0)).matches("  4 \\| \\.\\.\\.x{40,80}\\*/int .*;/\\*x{40,80}\\.\\.\\.");
    assertThat(step.get(1).indexOf('^')).isEqualTo(step.get(0).indexOf(')'));
  }

  @Test
  void withoutAColumnNoCallIsSingledOut() throws IOException {
    String source = JAVA.replace("nondetInt();", "nondetInt() + Verifier.nondetInt();");

    assertThat(Samples.java(directory, source, ONE).listing())
        .contains("    |     " + "^".repeat(52) + " nondetInt() returns 1\n");
  }

  @Test
  void theMarkIsTheCallWhateverItsTextHolds() throws IOException {
    String source = JAVA.replace("Verifier.nondetInt()", "Verifier . nondetInt(/* ) */)");

    assertThat(Samples.java(directory, source, ONE).listing())
        .contains("    |             " + "~".repeat(28) + "^ returns 1\n");
  }

  @Test
  void aCounterexampleInCNeedsNoPropertyOrDataModel() throws IOException {
    Counterexample run =
        new Counterexample(
            List.of(
                new Counterexample.Returned(Value.of(3), CallSite.inFile("a.c", 10, 0), 0),
                new Counterexample.Forked(CallSite.inFile("a.c", 12, 0), 0, Optional.empty())),
            Violation.unknown());

    View view = Samples.viewer(Samples.task(directory, "a.c", Samples.C)).view(run, "run");

    assertThat(view.listing()).contains("~".repeat(22) + "^ returns 3\n");
    assertThat(view.listing()).contains("^ pthread_create() starts thread 1\n");
    assertThat(Viewer.withoutSources().view(run, "run").listing())
        .contains("= the call starts thread 1\n");
  }

  @Test
  void aLongRunAtOnePlaceIsFoldedUnlessAllIsWanted() throws IOException {
    View view =
        Samples.java(
            directory,
            JAVA,
            IntStream.range(0, 100).mapToObj(i -> returned(Value.of(i), 4)).toList());

    assertThat(outline(view.listing()))
        .containsExactly(
            "step 1",
            "step 2",
            "... 97 more steps at this place; ListingOption.ALL lists them",
            "step 100",
            "step 101")
        .inOrder();
    assertThat(outline(view.listing(View.ListingOption.ALL))).hasSize(101);
  }

  @Test
  void theRoundsOfALoopAreFolded() throws IOException {
    List<Counterexample.Event> events =
        IntStream.range(0, 41)
            .mapToObj(i -> i % 2 == 0 ? returned(Value.of(i), 4) : returned(Value.of(""), 5))
            .toList();

    assertThat(outline(Samples.java(directory, JAVA, events).listing()).subList(3, 8))
        .containsExactly(
            "step 4",
            "... 17 more rounds of these 2 steps; ListingOption.ALL lists them",
            "step 39",
            "step 40",
            "step 41")
        .inOrder();
  }

  @Test
  void valuesAfterOneThatDoesNotFitTheSourcesStillShow() throws IOException {
    View view =
        Samples.java(directory, JAVA, List.of(returned(Value.of(1), 99), returned(Value.of(2), 4)));

    assertThat(view.listing()).contains("Main.java:99 in Main\n     = nondetInt() returns 1");
    assertThat(view.listing()).contains("^^^ nondetInt() returns 2");
    assertThat(view.diagnostics().toString()).contains("the file has only 8 lines");
  }

  @Test
  void noTextOfAnInputReachesTheTerminalAsAControlCharacter() throws IOException {
    Arbitrary any = new Arbitrary(8);
    for (int i = 0; i < 200; i++) {
      String line = "x" + any.text() + "\033[2J" + any.text();
      String source = new String(line.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
      CallSite named = CallSite.inClass(any.text(), any.text(), 1).inMethod(any.text());
      Counterexample run =
          new Counterexample(
              List.of(
                  new Counterexample.ReturnedText(any.text(), named, 0),
                  new Counterexample.Returned(
                      Value.of(any.text()), CallSite.inFile("Main.java", 1, any.below(12)), 0)),
              Violation.of(any.text(), List.of(named, named)),
              Optional.of(new Producer(any.text(), any.text())),
              List.of());

      View view =
          Samples.viewer(Samples.task(directory, "Main.java", "  " + source)).view(run, "run");

      assertThat(view.listing()).doesNotContainMatch("[\\p{Cc}\\p{Cf}\\p{Zl}&&[^\\n]]");
      assertThat(view.listing()).contains("  1 |   x");
    }
  }

  private static List<String> outline(String listing) {
    return listing
        .lines()
        .filter(line -> line.startsWith("step") || line.startsWith("..."))
        .map(line -> line.replaceFirst(":.*", ""))
        .toList();
  }
}
