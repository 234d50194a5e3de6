package example;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Invariants;
import io.github.witnesskit.Property;
import io.github.witnesskit.Report;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Witnesses;
import java.nio.file.Path;

/** The last step of a C verifier that has checked four properties of shop.c. */
public final class CExporter {
  private CExporter() {}

  /** Takes the directory below which the four witnesses go. */
  public static void main(String[] args) {
    System.out.println(violation(task(Property.UNREACH_CALL), Path.of(args[0], "error")).files());
    System.out.println(race(task(Property.NO_DATA_RACE), Path.of(args[0], "race")).files());
    System.out.println(cycle(task(Property.TERMINATION), Path.of(args[0], "cycle")).files());
    System.out.println(proof(task(Property.NO_OVERFLOW), Path.of(args[0], "proof")).files());
  }

  static Task task(Property property) {
    return Task.c()
        .input(Path.of("shop.c"))
        .property(property)
        .dataModel(Task.DataModel.LP64)
        .producer("MyVerifier", "1.0")
        .build();
  }

  /** 52 items cost less than 50. */
  static Report violation(Task task, Path output) {
    return Witnesses.of(task)
        .returned(Value.of(52), CallSite.inFile("shop.c", 16))
        .branched(false, CallSite.inFile("shop.c", 17))
        .assumed("packed == order", CallSite.inFile("shop.c", 22, 3))
        .branched(true, CallSite.inFile("shop.c", 22))
        .violation(Violation.at(CallSite.inFile("shop.c", 22)))
        .writeTo(output);
  }

  /** The supplier writes the stock while main reads it. */
  static Report race(Task task, Path output) {
    CallSite write = CallSite.inFile("shop.c", 7);
    CallSite read = CallSite.inFile("shop.c", 25);
    return Witnesses.of(task)
        .returned(Value.of(0), CallSite.inFile("shop.c", 16))
        .forked(CallSite.inFile("shop.c", 24))
        .violation(Violation.race(write, 1, read, 0))
        .writeTo(output);
  }

  /** Packing in pairs never reaches an odd order. */
  static Report cycle(Task task, Path output) {
    return Witnesses.of(task)
        .returned(Value.of(1), CallSite.inFile("shop.c", 16))
        .cycle()
        .branched(true, CallSite.inFile("shop.c", 19))
        .assumed("packed % 2 == 0", CallSite.inFile("shop.c", 20))
        .writeTo(output);
  }

  /** Nothing overflows, as all numbers stay small. */
  static Report proof(Task task, Path output) {
    return Invariants.of(task)
        .loop("0 <= packed && packed < 128", CallSite.inFile("shop.c", 19))
        .location("0 <= order && order <= 100", CallSite.inFile("shop.c", 22, 3))
        .contract("-2 <= items && items <= 100", "\\result <= 200", CallSite.inFile("shop.c", 11))
        .writeTo(output);
  }
}
