package io.github.witnesskit.smackd;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.source.CNondetType;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Gives the program's inputs their typed values, and says what is odd about them. */
final class Inputs {
  private final SmackSources sources;
  private final DataModel model;
  private final Diagnostics diagnostics;
  private final Map<String, CNondetType> types = new HashMap<>();

  Inputs(SmackSources sources, DataModel model, Diagnostics diagnostics) {
    this.sources = sources;
    this.model = model;
    this.diagnostics = diagnostics;
  }

  /**
   * The value, or nothing for a pointer.
   *
   * @throws InputException if the value is lost
   */
  Optional<Value> value(Item.Input input, CallSite.InDebugInfo site) throws InputException {
    if (!sources.isInTask(site.file())) {
      throw lost(site, "this input is in a file that is not among the task's inputs");
    }
    CNondetType type = types.get(input.function());
    if (type == null) {
      type =
          sources
              .typeOf(input.function(), site)
              .orElseThrow(
                  () ->
                      lost(
                          site,
                          "the type of " + Printable.excerpt(input.function()) + " is unknown"));
      types.put(input.function(), type);
    }
    if (type == CNondetType.POINTER) {
      diagnostics.note(
          "pointer-skipped",
          place(site),
          "a witness cannot state a pointer, so this one is skipped");
      return Optional.empty();
    }
    Optional<Value> value = Values.read(input.value(), type, model);
    if (value.isEmpty()) {
      throw lost(
          site, Printable.excerpt(input.value()) + " is no " + type + " that a witness can state");
    }
    if (!Values.suits(input.value(), type, model)) {
      diagnostics.warning(
          "value-wrapped",
          place(site),
          (Printable.excerpt(input.value()) + " is no " + type + " under " + model)
              + (" and is taken as " + value.get().text().orElseThrow())
              + "; check the data model, and SMACK's integer encoding");
    }
    return value;
  }

  static InputException lost(CallSite.InDebugInfo site, String reason) {
    return new InputException("lost-value", place(site), reason);
  }

  private static Place place(CallSite.InDebugInfo site) {
    return new Place(site.file(), site.line(), site.byteColumn().orElse(0));
  }
}
