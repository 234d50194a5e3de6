package org.sosy_lab.sv_benchmarks;

/** The part of SV-COMP's input API that the demo uses. A verifier or validator replaces it. */
public final class Verifier {
  private Verifier() {}

  public static void assume(boolean condition) {
    throw onlyUnderVerifier();
  }

  public static int nondetInt() {
    throw onlyUnderVerifier();
  }

  public static short nondetShort() {
    throw onlyUnderVerifier();
  }

  public static String nondetString() {
    throw onlyUnderVerifier();
  }

  private static RuntimeException onlyUnderVerifier() {
    return new UnsupportedOperationException("run this program under a verifier or validator");
  }
}
