import org.sosy_lab.sv_benchmarks.Verifier;

/** A setting such as "port=8080" has a number of at most five digits. */
public class Main {
  public static void main(String[] args) {
    String line = Verifier.nondetString();
    if (line == null || !line.startsWith("port=")) {
      return;
    }
    int port = 0;
    for (int i = 5; i < line.length() && i < 10; i++) {
      char digit = line.charAt(i);
      if (digit < '0' || digit > '9') {
        return;
      }
      port = 10 * port + (digit - '0');
    }
    assert port < 100_000;
  }
}
