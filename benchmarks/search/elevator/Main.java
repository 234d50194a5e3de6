import java.util.ArrayDeque;
import java.util.Deque;
import org.sosy_lab.sv_benchmarks.Verifier;

/** An elevator stays in its shaft. Its queue is state that only a new class loader resets. */
public class Main {
  private static final Deque<Integer> calls = new ArrayDeque<>();
  private static int level;

  public static void main(String[] args) {
    for (int tick = 0; tick < 20; tick++) {
      int button = Verifier.nondetInt();
      while (button < 0) {} // A false assumption, as many tasks spell it.
      if (button < 8) {
        calls.add(button);
      }
      if (!calls.isEmpty()) {
        level += Integer.signum(calls.peek() - level);
        if (level == calls.peek()) {
          calls.remove();
        }
      }
      assert level >= 0 && level < 8;
    }
  }
}
