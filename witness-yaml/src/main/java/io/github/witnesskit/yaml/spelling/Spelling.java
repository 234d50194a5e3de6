package io.github.witnesskit.yaml.spelling;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Waypoint.Action;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How the format spells actions, hashes and the types of claims. */
public final class Spelling {
  public static final String CONTRACT = "function_contract";

  private Spelling() {}

  public static String of(Claim.Invariant.Type type) {
    return switch (type) {
      case LOOP -> "loop_invariant";
      case LOCATION -> "location_invariant";
      case LOOP_TRANSITION -> "loop_transition_invariant";
      case LOCATION_TRANSITION -> "location_transition_invariant";
    };
  }

  public static String of(Action action) {
    return switch (action) {
      case FOLLOW -> "follow";
      case AVOID -> "avoid";
      case CYCLE -> "cycle";
    };
  }

  /** Some constants by their spelling. */
  public static <T> Map<String, T> index(T[] constants, Function<T, String> spelling) {
    return Stream.of(constants).collect(Collectors.toMap(spelling, constant -> constant));
  }

  /** Whether a text is 64 hexadecimal digits, in any letter case. */
  public static boolean isSha256(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!HexFormat.isHexDigit(text.charAt(i))) {
        return false;
      }
    }
    return text.length() == 64;
  }
}
