package io.github.witnesskit.cli;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.Replay;
import io.github.witnesskit.replay.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Validates the witnesses of one task.
 *
 * @param choices the property files of a task that has several, of which the witness picks one
 */
record Validator(Replay replay, List<Path> choices) {
  Verdict validate(Witness witness) throws IOException {
    Property claimed = witness.metadata().property().orElse(null);
    boolean listed = choices.size() < 2;
    for (int i = 0; !listed && claimed != null && i < choices.size(); i++) {
      listed = Property.read(choices.get(i)).includes(claimed);
    }
    if (!listed) {
      throw new InputException(
          Code.BAD_TASK,
          Place.NONE,
          "the task has several properties and the witness names none of them; choose one with"
              + " --property");
    }
    return replay.validate(witness);
  }
}
