package io.github.witnesskit.replay.child;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.replay.child.Script.Step;
import org.jspecify.annotations.Nullable;

/** What the instrumented program and its Verifier call. A site is an index into the script's. */
public class Inputs {
  /** The site of a call that was not instrumented, as through a method reference. */
  public static final int INDIRECT = -1;

  private static @Nullable Session session;

  protected Inputs() {}

  static void serve(Session served) {
    session = served;
  }

  public static boolean nondetBoolean(int site) {
    return bits(site, 'Z') != 0;
  }

  public static byte nondetByte(int site) {
    return (byte) bits(site, 'B');
  }

  public static short nondetShort(int site) {
    return (short) bits(site, 'S');
  }

  public static char nondetChar(int site) {
    return (char) bits(site, 'C');
  }

  public static int nondetInt(int site) {
    return (int) bits(site, 'I');
  }

  public static long nondetLong(int site) {
    return bits(site, 'J');
  }

  public static float nondetFloat(int site) {
    return Float.intBitsToFloat((int) bits(site, 'F'));
  }

  public static double nondetDouble(int site) {
    return Double.longBitsToDouble(bits(site, 'D'));
  }

  public static @Nullable String nondetString(int site) {
    Step step = requireNonNull(session).call(site, 'L');
    return step == null ? "" : step.text();
  }

  public static void assume(boolean condition) {
    if (!condition) {
      requireNonNull(session).assumptionFailed();
    }
  }

  /** Sees each error that leaves an {@code assert}, and returns it. */
  public static AssertionError leaving(int site, AssertionError error) {
    requireNonNull(session).leavingAssertion(site, error);
    return error;
  }

  private static long bits(int site, char type) {
    Step step = requireNonNull(session).call(site, type);
    return step == null ? 0 : step.bits().get(step.types().indexOf(type));
  }
}
