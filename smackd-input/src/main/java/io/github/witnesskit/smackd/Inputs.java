package io.github.witnesskit.smackd;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Counterexample.Returned;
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

/** Gives the program's inputs their sites and typed values, and says what is odd about them. */
final class Inputs {
  private record Call(CallSite site, CNondetType type) {}

  private final SmackSources sources;
  private final DataModel model;
  private final Diagnostics diagnostics;
  private final Map<String, Call> calls = new HashMap<>();

  Inputs(SmackSources sources, DataModel model, Diagnostics diagnostics) {
    this.sources = sources;
    this.model = model;
    this.diagnostics = diagnostics;
  }

  /**
   * The event, or nothing for a pointer.
   *
   * @throws InputException if the value is lost
   */
  Optional<Returned> returned(Item.Input input, CallSite.InDebugInfo at, int thread)
      throws InputException {
    Call call = call(input.function(), at);
    if (call.type == CNondetType.POINTER) {
      diagnostics.note(
          "pointer-skipped", place(at), "a witness cannot state a pointer, so this one is skipped");
      return Optional.empty();
    }
    Value value = Values.read(input.value(), call.type, model).orElse(null);
    if (value == null) {
      throw lost(
          at,
          Printable.excerpt(input.value()) + " is no " + call.type + " that a witness can state");
    }
    if (!Values.suits(input.value(), value, call.type, model)) {
      diagnostics.warning(
          "value-wrapped",
          place(at),
          (Printable.excerpt(input.value()) + " is no " + call.type + " under " + model)
              + (" and is taken as " + value.text().orElseThrow())
              + "; check the data model, and SMACK's integer encoding");
    }
    return Optional.of(new Returned(value, call.site, thread));
  }

  private Call call(String function, CallSite.InDebugInfo at) throws InputException {
    String key = at.line() + ":" + at.byteColumn().orElse(0) + function + " " + at.file();
    Call call = calls.get(key);
    if (call == null) {
      if (!sources.isInTask(at.file())) {
        throw lost(at, "this input is in a file that is not among the task's inputs");
      }
      CNondetType type =
          sources
              .typeOf(function, at)
              .orElseThrow(
                  () -> lost(at, "the type of " + Printable.excerpt(function) + " is unknown"));
      call = new Call(sources.callOf(function, at), type);
      calls.put(key, call);
    }
    return call;
  }

  static InputException lost(CallSite.InDebugInfo at, String reason) {
    return new InputException("lost-value", place(at), reason);
  }

  private static Place place(CallSite.InDebugInfo at) {
    return new Place(at.file(), at.line(), at.byteColumn().orElse(0));
  }
}
