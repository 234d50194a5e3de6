package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.CTask.at;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Property.Kind;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A witness of memory safety names the one formula that is violated. */
class ViolatedPartTest {
  private static final Violation BAD_FREE = Violation.at(at(3, 1)).violating(Kind.VALID_FREE);

  @TempDir Path directory;
  private CTask task;

  @BeforeEach
  void writeTheProgram() {
    task =
        new CTask(directory, "void free(void *); int main(void) {\nfree(&g);\n}")
            .of(Property.VALID_MEMSAFETY);
  }

  @Test
  void itIsTheLineOfThePropertyFileAsWritten() throws InputException {
    String line = "CHECK(init(main()),  LTL(G valid-free))";
    task.of(Property.of(Property.VALID_DEREF + "\n" + line + "\n" + Property.VALID_MEMTRACK));

    Witness witness = task.witnesses().violation(BAD_FREE).build();

    assertThat(witness.metadata().property().orElseThrow().specification()).isEqualTo(line);
    assertThat(Lint.of(task.task()).check(witness)).isEmpty();
  }

  @Test
  void convertingKeepsIt() throws InputException {
    Witness witness = task.witnesses().violation(BAD_FREE).build();

    assertThat(task.witnesses().from(witness).build().metadata().property())
        .hasValue(Property.VALID_FREE);
  }

  @Test
  void anEventFileCanNameIt() throws IOException {
    String events =
        """
        {"kind": "header", "version": 2}
        {"kind": "target", "violated": "valid-free", "location": {"file_name": "a.c", "line": 3, "column": 1}}
        """;

    assertThat(EventFile.read(Scratch.write(directory, "e.jsonl", events)).violation())
        .isEqualTo(BAD_FREE);
  }

  @Test
  void aPartOfAnotherPropertyIsAnError() {
    Witnesses witnesses = task.of(Property.VALID_DEREF).witnesses().violation(BAD_FREE);

    assertThat(assertThrows(InputException.class, witnesses::build).diagnostic().kind())
        .isEqualTo(Code.WRONG_PROPERTY);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "G valid-free,G valid-deref",
        "G valid-free,\nG valid-deref,",
        "CHECK( init(main()), LTL(G valid-free) ), CHECK( init(main()), LTL(G valid-deref) )"
      })
  void commasJoinFormulas(String text) {
    Property joined = Property.of(text);

    assertThat(joined.kinds()).containsExactly(Kind.VALID_FREE, Kind.VALID_DEREF);
    assertThat(Property.VALID_MEMSAFETY.includes(joined)).isTrue();
    assertThat(joined.part(Kind.VALID_FREE).orElseThrow().specification()).doesNotContain("deref");
  }
}
