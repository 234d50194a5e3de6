package io.github.witnesskit.smackd;

import io.github.witnesskit.CallSite;
import java.util.List;
import java.util.OptionalInt;

/**
 * An entry of {@code traces}.
 *
 * @param thread the verifier's number, where the main thread is 1
 * @param position as the compiler presumed it, with an empty file or line 0 if that is unknown;
 *     {@link SmackSources#locate} finds it in the task's files
 * @param description as it stands in the trace; empty if it is missing
 */
public record Step(OptionalInt thread, CallSite.InDebugInfo position, String description) {
  /** What the description says, in order. It is parsed on each call. */
  public List<Item> items() {
    return Descriptions.parse(description);
  }

  /** Whether the step is in SMACK's library, or all its items are internal. */
  public boolean isInternal() {
    if (Library.isInDirectory(position.file())) {
      return true;
    }
    List<Item> items = items();
    return !items.isEmpty() && items.stream().allMatch(Item::isInternal);
  }
}
