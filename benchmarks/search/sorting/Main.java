import org.sosy_lab.sv_benchmarks.Verifier;

/** Insertion sort leaves up to 12 numbers in order. */
public class Main {
  public static void main(String[] args) {
    int count = Verifier.nondetInt();
    Verifier.assume(count > 0 && count <= 12);
    int[] numbers = new int[count];
    for (int i = 0; i < count; i++) {
      int next = Verifier.nondetInt();
      int place = i;
      for (; place > 0 && numbers[place - 1] > next; place--) {
        numbers[place] = numbers[place - 1];
      }
      numbers[place] = next;
    }
    for (int i = 1; i < count; i++) {
      assert numbers[i - 1] <= numbers[i];
    }
  }
}
