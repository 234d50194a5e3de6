package io.github.witnesskit.replay.c;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Threads take their turns as the segments say. */
class CThreadsTest {
  @TempDir Path directory;

  @Test
  void segmentsOrderTheThreads() throws IOException {
    CSubject s =
        program(
            """
            void *add(void *unused) { int t = g; @ag = t + 1; @breturn 0; }
            int main(void) { pthread_t p, q;
              pthread_create(&p, 0, add, 0@c); pthread_create(&q, 0, add, 0@d);
              pthread_join(p, 0); pthread_join(q, 0);
              if (g != 2) @eFAIL; }""");
    s.confirms("c enter", "d enter", "a2 t == 0", "b2 g == 1", "a1 t == 0", "e !");
    s.leavesUndecided("schedule", "c enter", "d enter", "a1 t == 5", "e !");
  }

  @Test
  void aViolationInAThreadAfterMainsLastWaypoint() throws IOException {
    CSubject s =
        program(
            """
            void *check(void *unused) { if (INPUT@a == g) @bFAIL; return 0; }
            int main(void) { pthread_t p; g = 3; pthread_create(&p, 0, check, 0@c); return 0; }""");
    s.confirms("c enter", "a1 = 3", "b1 !");
    s.leavesUndecided("", "c enter", "a1 = 3", "b !");
  }

  @Test
  void aThreadWithoutWaypointsGetsItsTurn() throws IOException {
    program(
            """
            void *set(void *unused) { g = 1; return 0; }
            int main(void) { pthread_t p; pthread_create(&p, 0, set, 0@a); @bif (g) @cFAIL; }""")
        .confirms("a enter", "b g == 1", "c !");
  }

  @Test
  void nobodySeesIntoAnAtomicSectionOrALock() throws IOException {
    for (String guard :
        List.of(
            "__VERIFIER_atomic_begin(); %s __VERIFIER_atomic_end();",
            "pthread_mutex_lock(&m); %s pthread_mutex_unlock(&m);")) {
      program(
              "pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER;\nvoid *flip(void *unused) {"
                  + guard.formatted("g = 1; @ag = 0;")
                  + "return 0; }\nint main(void) { pthread_t p; pthread_create(&p, 0, flip, 0@b);"
                  + guard.formatted("@cif (g) @dFAIL;")
                  + "}")
          .leavesUndecided("", "b enter", "a1 g == 1", "c true", "d !");
    }
  }

  @Test
  void spinningAndWaitingEnd() throws IOException {
    program(
            """
            pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER; pthread_cond_t c = PTHREAD_COND_INITIALIZER;
            void *wake(void *unused) { while (!g) {}
              pthread_mutex_lock(&m); g = 2; pthread_cond_signal(&c); pthread_mutex_unlock(&m); return 0; }
            int main(void) { pthread_t p; pthread_create(&p, 0, wake, 0@a);
              pthread_mutex_lock(&m); g = 1; while (g != 2) pthread_cond_wait(&c, &m); @bFAIL; }""")
        .confirms("a enter", "b !");
  }

  @Test
  void aDeadlockEndsTheRun() throws IOException {
    program(
            """
            pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER;
            void *lock(void *unused) { pthread_mutex_lock(&m); return 0; }
            int main(void) { pthread_t p; lock(0); pthread_create(&p, 0, lock, 0); pthread_join(p, 0); @aFAIL; }""")
        .leavesUndecided("no thread can go on", "a !");
  }

  private CSubject program(String text) throws IOException {
    return new CSubject(directory, "#include <pthread.h>\nint g;\n" + text);
  }
}
