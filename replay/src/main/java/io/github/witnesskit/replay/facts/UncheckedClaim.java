package io.github.witnesskit.replay.facts;

/**
 * A claim of which replay did not get the value, at some visit or at all.
 *
 * <pre>{@code
 * for (UncheckedClaim claim : Replay.of(task).validate(witness).uncheckedClaims()) {
 *   System.out.println(claim.expression() + " has no value: " + claim.cause());
 * }
 * }</pre>
 *
 * @param index in {@code Proof.claims()}
 * @param expression which tells a contract's two parts apart
 * @param cause a few words for people, such as {@code it threw java.lang.NullPointerException}
 */
public record UncheckedClaim(Kind kind, int index, String expression, String cause) {
  /** Why there was no value. */
  public enum Kind {
    /** At some visit it threw, or in C had undefined behaviour. The run went on. */
    THREW,
    /** Replay cannot evaluate it, as when it does not compile. */
    NOT_CHECKED
  }
}
