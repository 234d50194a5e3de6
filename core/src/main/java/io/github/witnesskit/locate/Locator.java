package io.github.witnesskit.locate;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.CSources;
import io.github.witnesskit.source.JavaSources;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.Sources;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Finds places in the sources of one language. Safe for several threads.
 *
 * <p>A place that is found but imprecise costs its column and a warning. A place that cannot be
 * found at all is an {@link InputException}.
 */
public interface Locator {
  /** The locator for a language. The data model tells which values a C call can return. */
  static Locator of(Language language, Optional<DataModel> dataModel, Sources sources) {
    return language == Language.C
        ? new CLocator(new CSources(sources), dataModel)
        : new JavaLocator(new JavaSources(sources));
  }

  /** Reads and indexes a file ahead of its use. Problems are kept for that use. */
  void prepare(SourceFile file);

  /** Where the call that returned a value closes. */
  Location call(Counterexample.Returned returned, Diagnostics diagnostics) throws InputException;

  /** The waypoint for a value that takes its type from its call. */
  default Waypoint untyped(Counterexample.ReturnedText text, Diagnostics diagnostics)
      throws InputException {
    throw new InputException(Code.UNTYPED_VALUE, placeOf(text.site()), "the value has no type");
  }

  /** Where the call that started a thread closes. */
  default Location fork(Counterexample.Forked fork, Diagnostics diagnostics) throws InputException {
    throw new InputException(
        Code.UNLOCATED, placeOf(fork.site()), "only C calls can start a thread");
  }

  /**
   * The start of the violating statement.
   *
   * @param skipped prefixes of the classes that cannot hold the target
   */
  Location target(Violation violation, List<String> skipped, Diagnostics diagnostics)
      throws InputException;

  /** The property of a task that names none. */
  Property defaultProperty(Violation violation, Diagnostics diagnostics) throws InputException;

  /** The nondet calls of which a part is on an existing line, from left to right. */
  List<Call> callsOn(SourceFile file, int line) throws InputException;

  /**
   * The statements that start on an existing line, from left to right; for C also full expressions.
   */
  List<Location> statementsOn(SourceFile file, int line) throws InputException;

  /**
   * A nondet call.
   *
   * @param location its {@code )}, with the full context
   * @param start its first character
   * @param variable the variable that gets its result unchanged, if there is one
   * @param type the name of the type that it returns, for messages
   * @param fit gives a value in the type that the call returns, or nothing if the call cannot
   *     return it
   */
  record Call(
      Location location,
      Position start,
      Optional<String> variable,
      String type,
      Function<Value, Optional<Value>> fit) {}

  /** A reported site as the place of a diagnostic, when it cannot be found in the sources. */
  static Place placeOf(CallSite site) {
    if (site instanceof CallSite.InClass in) {
      return Place.of(in.sourceFile().orElse(in.className()), in.line());
    }
    return Place.of(
        site instanceof CallSite.InFile in ? in.file() : ((CallSite.InDebugInfo) site).file(),
        site.line());
  }
}
