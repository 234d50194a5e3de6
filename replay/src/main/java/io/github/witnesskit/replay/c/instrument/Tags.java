package io.github.witnesskit.replay.c.instrument;

import io.github.witnesskit.replay.run.Script.Check;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Gives inserted code a file name of its own, so that the compiler's errors say which check to
 * leave out. For condition 0 of probe 3:
 *
 * <pre>{@code
 * #line 1 "__wk_3_0"
 * case 0: { __wk_answer(!!(p.size > 0)); } break;
 * #line 1 "unit"
 *
 * __wk_3_0:1:26: error: request for member 'size' in something not a structure or union
 * }</pre>
 */
final class Tags {
  /** What the compiler says of the code of a check. */
  record TaggedError(Check check, String text) {}

  /** Ends tagged code. */
  static final String END = "\n#line 1 \"unit\"\n";

  private static final Pattern ERROR =
      Pattern.compile("^__wk_(-?\\d+)_(-?\\d+):[\\d:]+ error: (.*)");

  private Tags() {}

  static String of(Check check) {
    return "\n#line 1 \"__wk_" + check.probe() + "_" + check.condition() + "\"\n";
  }

  /** For code without which the whole probe is lost. */
  static String of(int probe) {
    return of(new Check(probe, Check.ALWAYS));
  }

  static Optional<TaggedError> errorIn(String message) {
    Matcher error = ERROR.matcher(message);
    if (!error.matches()) {
      return Optional.empty();
    }
    Check check = new Check(Integer.parseInt(error.group(1)), Integer.parseInt(error.group(2)));
    return Optional.of(new TaggedError(check, error.group(3)));
  }
}
