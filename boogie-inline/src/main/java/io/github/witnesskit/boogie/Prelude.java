package io.github.witnesskit.boogie;

import java.util.LinkedHashSet;
import java.util.Set;

/** The part of SMACK's prelude that expansions refer to. */
final class Prelude {
  private final Encoding encoding;

  /** A set, because several C types share one Boogie type. */
  private final Set<String> lines = new LinkedHashSet<>();

  private Prelude(Encoding encoding) {
    this.encoding = encoding;
  }

  static String of(Encoding encoding) {
    Prelude prelude = new Prelude(encoding);
    prelude.pointers();
    prelude.floats();
    for (CType type : CType.values()) {
      if (type.isInteger()) {
        prelude.integer(type);
      }
      for (CType wider : CType.values()) {
        if (type.widensTo(wider)) {
          prelude.conversion(type, wider);
        }
      }
    }
    return String.join("\n", prelude.lines);
  }

  private void pointers() {
    lines.add("type ref = int;");
    lines.add("const $0.ref: ref;");
    lines.add("axiom $0.ref == 0;");
  }

  private void floats() {
    if (encoding.ieeeFloats()) {
      lines.add("type bvfloat = float24e8;");
      lines.add("type bvdouble = float53e11;");
      lines.add("type bvlongdouble = float65e15;");
      lines.add("var $rmode: rmode;");
    } else {
      lines.add("type float;");
      lines.add("function $fp(digit: int, millionths: int, exponent: int): float;");
    }
  }

  private void integer(CType type) {
    String name = encoding.typeName(type);
    String subtraction = "$sub.%1$s(x: %1$s, y: %1$s): %1$s".formatted(name);
    if (encoding.bitVectors()) {
      lines.add("function {:bvbuiltin \"bvsub\"} " + subtraction + ";");
    } else {
      lines.add("type " + name + " = int;");
      lines.add("function {:inline} " + subtraction + " { x - y }");
    }
  }

  private void conversion(CType from, CType to) {
    boolean rounds = from.isFloating() && encoding.ieeeFloats();
    String signature =
        "%s(%sx: %s): %s"
            .formatted(
                encoding.conversion(from, to),
                rounds ? "mode: rmode, " : "",
                encoding.typeName(from),
                encoding.typeName(to));
    if (rounds) {
      String sizes = to == CType.DOUBLE ? "11 53" : "15 65";
      lines.add("function {:builtin \"(_ to_fp " + sizes + ")\"} " + signature + ";");
    } else if (from.isFloating()) {
      lines.add("function " + signature + ";");
    } else if (encoding.bitVectors()) {
      String extension = (from.isSigned() ? "sign" : "zero") + "_extend " + (to.bits - from.bits);
      lines.add("function {:bvbuiltin \"(_ " + extension + ")\"} " + signature + ";");
    } else {
      lines.add("function {:inline} " + signature + " { x }");
    }
  }
}
