import org.sosy_lab.sv_benchmarks.Verifier;

/** A checkout that must never charge a negative amount. */
public class Main {
  public static void main(String[] args) {
    int items = Verifier.nondetInt();
    Verifier.assume(items >= 1 && items <= 3);
    int cents = 0;
    for (int i = 0; i < items; i++) {
      short price = Verifier.nondetShort();
      Verifier.assume(price > 0);
      cents += price;
    }
    String coupon = Verifier.nondetString();
    if (coupon.equals("WELCOME")) {
      cents -= 500;
    }
    assert cents >= 0;
  }
}
