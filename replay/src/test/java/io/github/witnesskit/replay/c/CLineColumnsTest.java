package io.github.witnesskit.replay.c;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.replay.Recording;
import io.github.witnesskit.replay.Replay;
import io.github.witnesskit.testing.Arbitrary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * On generated lines with several statements, a column that comes from a line alone is the one that
 * a run finds. The program's input chooses the one fault that happens.
 */
class CLineColumnsTest {
  private static final int LINES = 30;
  private static final String HEAD =
      """
      #include <stdlib.h>
      #define ERROR() reach_error()
      #define NEXT(v) v + 1
      #define AT(p) *p
      #define DROP(p) free(p)
      #define ONCE(s) do { s; } while (0)
      int id(int v) { return v; }
      int main(void) {
      int k = INPUT, y = 0, max = 2147483647, *null = 0, *block = malloc(4), *end = &y;
      void (*fail)(void) = reach_error, (*release)(void *) = free;
      """;

  /** Each violates its property if HIT is true. A ~ may become a line break. */
  private static final List<String> ERRORS =
      List.of("HIT ? ~FAIL : (void) 0", "HIT ? ~ERROR() : (void) 0", "HIT ? ~fail() : (void) 0");

  private static final List<String> OVERFLOWS =
      List.of("max ~+ HIT", "~id(HIT) * max * 2", "~NEXT((HIT ? max : 0))", "max ~<< HIT");
  private static final List<String> ACCESSES =
      List.of("~*(HIT ? null : end) = 0", "~block[HIT] = 0", "~AT((HIT ? null : end)) = 0");
  private static final List<String> FREES =
      List.of("~free(HIT ? end : 0)", "~DROP(HIT ? end : 0)", "~release(HIT ? end : 0)");
  private static final List<String> EXITS = List.of("HIT ? ~exit(0) : (void) 0");

  /** E is a fault, and # makes a name unique. */
  private static final List<String> STATEMENTS =
      List.of(
          "E;",
          "if (E, 0) y = 0;",
          "if (y) y = 0; else E;",
          "int v# = (E, 0);",
          "while (E, 0) {}",
          "do y = 0; while (E, 0);",
          "for (y = 0; y; y = 0) {} switch (E, 0) { default: break; }",
          "ONCE(E);",
          "if (HIT) return (E, 0);");

  private static final List<String> HARMLESS = List.of("y = 0;", "id(y);", "if (y) y = 0;", "{ }");

  @TempDir Path directory;

  static Stream<Arguments> properties() {
    return Stream.of(
        Arguments.of(Property.UNREACH_CALL, ERRORS),
        Arguments.of(Property.NO_OVERFLOW, OVERFLOWS),
        Arguments.of(Property.VALID_DEREF, ACCESSES),
        Arguments.of(Property.VALID_FREE, FREES),
        Arguments.of(Property.VALID_MEMSAFETY, concat(ACCESSES, FREES)),
        Arguments.of(Property.VALID_MEMCLEANUP, EXITS));
  }

  @ParameterizedTest
  @MethodSource("properties")
  void noColumnDiffersFromThatOfARun(Property property, List<String> faults) throws IOException {
    Generator program = new Generator(faults);
    CSubject subject = new CSubject(directory, program.text.toString()).with(property);
    Replay replay = subject.replay();
    Task task = subject.task();
    int columns = 0;
    for (Fault fault : program.faults) {
      Recording run = replay.run(List.of(Value.of(fault.input)));
      Location exact = target(task, run.orElseThrow());
      Location fromLine = target(task, Violation.at(CallSite.inFile("p.c", fault.line)));
      assertThat(exact.column()).isPresent();
      if (fromLine.column().isPresent()) {
        columns++;
        assertWithMessage("input %s of\n%s", fault.input, Files.readString(subject.file))
            .that(fromLine.place())
            .isEqualTo(exact.place());
      }
    }
    assertThat(columns).isGreaterThan(0);
  }

  private static Location target(Task task, Counterexample run) throws IOException {
    return target(task, run.violation());
  }

  private static Location target(Task task, Violation violation) throws IOException {
    return Witnesses.of(task)
        .onDiagnostic(ignored -> {})
        .violation(violation)
        .build()
        .waypoints()
        .get(0)
        .location();
  }

  private static List<String> concat(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** The input that makes it happen, and the line of its operation. */
  private record Fault(int input, int line) {}

  /** Writes lines such as {@code y = 0; while (max + (k == 7), 0) {} id(y);}. */
  private static final class Generator {
    final StringBuilder text = new StringBuilder(HEAD);
    final List<Fault> faults = new ArrayList<>();
    private final Arbitrary random = new Arbitrary(26);
    private int inputs;

    Generator(List<String> own) {
      List<String> others = concat(concat(ERRORS, OVERFLOWS), concat(ACCESSES, FREES));
      for (int line = 0; line < LINES; line++) {
        for (int left = 2 + random.below(2); left > 0; left--) {
          switch (random.below(4)) {
            case 0, 1 -> text.append(random.oneOf(HARMLESS));
            case 2 -> add(random.oneOf(others));
            default -> faults.add(add(random.oneOf(own)));
          }
          text.append(' ');
        }
        text.append('\n');
      }
      text.append("free(block); return 0; }\n");
    }

    private Fault add(String fault) {
      inputs++;
      String statement =
          random
              .oneOf(STATEMENTS)
              .replaceAll("\\bE\\b", fault)
              .replace("HIT", "(k == " + inputs + ")")
              .replace("#", Integer.toString(inputs));
      int operation = statement.indexOf('~');
      text.append(statement, 0, operation).append(random.oneIn(4) ? "\n" : "");
      int line = 2 + (int) text.chars().filter(character -> character == '\n').count();
      text.append(statement.substring(operation + 1));
      return new Fault(inputs, line);
    }
  }
}
