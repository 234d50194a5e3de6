import java.util.*;
import org.sosy_lab.sv_benchmarks.Verifier;

/** Uses much of Java's syntax, so that a parser and a compiler load much of themselves. */
public class Main {
  enum Kind { A, B }
  interface Rule<T> { boolean holds(T value); }
  static final List<String> SEEN = new ArrayList<>();

  public static void main(String[] args) throws Exception {
    int n = Verifier.nondetInt();
    double d = Verifier.nondetDouble();
    String s = Verifier.nondetString();
    Verifier.assume(n > 0 && n < 9 && !(d < 0.5f));
    long[] cells = new long[n];
    for (int i = 0; i < cells.length; i++) cells[i] = (long) d / n + 1L;
    for (long cell : cells) SEEN.add(s + 'c' + cell);
    Rule<Object> rule = value -> value instanceof String ? true : value == null;
    Runnable nothing = new Runnable() { @Override public void run() { return; } };
    try {
      switch (Kind.A) { case A: nothing.run(); break; default: throw new IllegalStateException(); }
    } catch (RuntimeException e) {
      while (n-- > 9) continue;
    } finally {
      if (n < 0) n = -n; else n += 1;
    }
    assert !rule.holds(s) : "failed";
  }
}
