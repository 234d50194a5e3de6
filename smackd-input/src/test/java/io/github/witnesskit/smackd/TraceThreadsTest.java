package io.github.witnesskit.smackd;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Test;

class TraceThreadsTest extends OnATracedTask {
  @Test
  void numbersThreadsByTheirForks() throws Exception {
    String trace =
        """
        3 LIB:52:3
        1 a.c:7:3 CALL pthread_create
        1 LIB:279:3 FORK __call_wrapper
        1 a.c:7:3 CALL pthread_create
        1 LIB:279:3 FORK __call_wrapper
        3 LIB:257:3 CALL pthread_self, CALL devirtbounce
        3 a.c:3:7 CALL run, ND_int = 0
        3 a.c:4:3 CALL __VERIFIER_assert
        1 a.c:8:12 ND_char = 1
        3 LIB:52:3
        """;
    assertThat(witness(trace))
        .isEqualTo("0 7:31 starts run, 0 7:31 starts run, 2 3:29 0, 0 8:35 1, 2 4:3 target");

    program = program.replace("0, run, 0", "0, *rp, 0");
    assertThat(witness(trace)).startsWith("0 7:31 starts ?, 0 7:31 starts run,");
  }

  /** The main thread starts 1 and 2, and then 1 starts 3. */
  @Test
  void countsNestedForksDepthFirst() throws Exception {
    String forks =
        """
        4 LIB:52:3
        1 a.c:7:3 FORK run, FORK run
        2 a.c:7:3 FORK run
        """;
    assertThat(witness(forks + "3 a.c:3:7 ND_int = 3\n4 a.c:3:7 ND_int = 2\n4 LIB:52:3"))
        .endsWith("1 7:31 starts run, 3 3:29 3, 2 3:29 2, 2 3:3 target");
  }

  @Test
  void countsInTheOrderOfTheForksIfDepthFirstIsImpossible() throws Exception {
    String trace =
        """
        4 LIB:52:3
        1 a.c:7:3 FORK run, FORK run
        3 a.c:3:7 ND_int = 2
        2 a.c:7:3 FORK run
        4 a.c:3:7 ND_int = 3
        4 LIB:52:3
        """;
    assertThat(witness(trace)).endsWith("2 3:29 2, 1 7:31 starts run, 3 3:29 3, 3 3:3 target");
  }

  @Test
  void anUnmarkedFailureIsInTheThreadOfItsStep() throws Exception {
    assertThat(witness("1 LIB:9:1 Done\n1 a.c:7:3 FORK run\n2 a.c:4:3\n1 LIB:9:1 Done"))
        .endsWith("1 4:3 target");
  }
}
