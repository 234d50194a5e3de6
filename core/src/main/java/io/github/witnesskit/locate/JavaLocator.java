package io.github.witnesskit.locate;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.source.JavaCall;
import io.github.witnesskit.source.JavaFile;
import io.github.witnesskit.source.JavaOutline;
import io.github.witnesskit.source.JavaSources;
import io.github.witnesskit.source.SourceFile;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Locates calls and targets in Java sources. */
final class JavaLocator implements Locator {
  private final JavaSources sources;
  private final IdentityHashMap<JavaCall, Location> locations = new IdentityHashMap<>();
  private final Map<String, JavaFile> filesByClass = new HashMap<>();

  JavaLocator(JavaSources sources) {
    this.sources = sources;
  }

  @Override
  public void prepare(SourceFile file) {
    sources.file(file).parsed();
  }

  @Override
  public synchronized Location call(Counterexample.Returned returned, Diagnostics diagnostics)
      throws InputException {
    CallSite site = returned.site();
    Value.Type type = returned.value().type();
    if (type.descriptor().isEmpty()) {
      throw new InputException(Code.BAD_VALUE, Locator.placeOf(site), "Java has no " + type);
    }
    if (type == Value.Type.STRING
        && returned.value().text().orElse("").length() > Limits.VALUE_CHARS) {
      throw Limits.exceeded(Locator.placeOf(site), "the String", Limits.VALUE_CHARS, "characters");
    }
    JavaFile file = fileOf(site, diagnostics);
    JavaOutline outline = outline(file, site, diagnostics).orElse(null);
    if (outline == null) {
      return JavaLocations.ofSite(file.source(), site, type);
    }
    JavaCallFinder finder = new JavaCallFinder(outline, file.source().text(), site);
    List<JavaCall> calls = finder.returning(type);
    if (calls.size() == 1) {
      return locations.computeIfAbsent(
          calls.get(0), c -> JavaLocations.ofCall(file.source(), c, site));
    }
    diagnostics.warning(
        Code.NO_COLUMN,
        Place.of(file.source().name(), site.line()),
        (calls.isEmpty() ? "no call" : "more than one call")
            + " of Verifier on this line returns "
            + type
            + ", so the waypoint has no column");
    return JavaLocations.ofAnyCall(
        file.source(), calls.isEmpty() ? finder.all() : calls, site, type);
  }

  @Override
  public synchronized Waypoint untyped(Counterexample.ReturnedText text, Diagnostics diagnostics)
      throws InputException {
    CallSite site = text.site();
    JavaFile file = fileOf(site, diagnostics);
    JavaCallFinder finder = new JavaCallFinder(file.outline(), file.source().text(), site);
    Place place = Place.of(file.source().name(), site.line());
    List<Value> readings = Readings.of(text.text(), finder.types(), place);
    Value value = readings.get(0);
    Location at;
    if (readings.size() == 1) {
      at = call(new Counterexample.Returned(value, site, text.thread()), diagnostics);
    } else {
      diagnostics.warning(
          Code.NO_COLUMN,
          place,
          "the value fits calls of several types on this line, so the waypoint has no column");
      at = JavaLocations.ofAnyCall(file.source(), finder.all(), site, value.type());
    }
    return new Waypoint.FunctionReturn(
        at, new Constraint.Result(value), Action.FOLLOW, text.thread());
  }

  @Override
  public synchronized Location target(
      Violation violation, List<String> skipped, Diagnostics diagnostics) throws InputException {
    CallSite callee = null;
    for (CallSite frame : violation.frames()) {
      if (isInTask(frame, skipped)) {
        JavaFile file = fileOf(frame, diagnostics);
        JavaOutline outline = outline(file, frame, diagnostics).orElse(null);
        Optional<Location> target =
            outline == null
                ? Optional.of(JavaLocations.ofFrame(file.source(), frame))
                : new JavaTargetFinder(file.source(), outline, frame)
                    .find(violation, callee, diagnostics);
        if (target.isPresent()) {
          return target.get();
        }
      }
      callee = frame;
    }
    throw new InputException(
        Code.NO_TARGET,
        Place.NONE,
        violation.frames().isEmpty()
            ? "the place of the violation is unknown"
            : "no frame of the violation lies in the task's sources");
  }

  @Override
  public Property defaultProperty(Violation violation, Diagnostics diagnostics) {
    boolean runtime = violation.throwable().stream().anyMatch(sources::isRuntimeException);
    diagnostics.note(
        Code.DEFAULT_PROPERTY,
        Place.NONE,
        "no property was given, so the witness is for "
            + (runtime ? "no-runtime-exception" : "valid-assert"));
    return runtime ? Property.NO_RUNTIME_EXCEPTION : Property.VALID_ASSERT;
  }

  @Override
  public List<Call> callsOn(SourceFile file, int line) throws InputException {
    return sources.file(file).outline().touching(line, file.text()).calls().stream()
        .map(
            call ->
                new Call(
                    JavaLocations.ofCall(file, call, null),
                    call.start(),
                    call.variable(),
                    call.type().map(Value.Type::toString).orElse("Object"),
                    value -> call.type().flatMap(value::as)))
        .toList();
  }

  @Override
  public List<Location> statementsOn(SourceFile file, int line) throws InputException {
    return sources.file(file).outline().statementsStartingOn(line).stream()
        .map(statement -> JavaLocations.ofStatement(file, statement))
        .toList();
  }

  private boolean isInTask(CallSite frame, List<String> skipped) {
    if (!(frame instanceof CallSite.InClass in)) {
      return sources.sources().named(Locator.placeOf(frame).file()).isPresent();
    }
    // Even as an input, a model of the JDK or SWAT's runtime is not the program that was verified.
    return Stream.concat(Stream.of("java.", "de.uzl.its.swat."), skipped.stream())
            .noneMatch(in.className()::startsWith)
        && !in.className().contains("$$Lambda")
        && !sources.declaring(in.className(), in.sourceFile()).isEmpty();
  }

  private JavaFile fileOf(CallSite site, Diagnostics diagnostics) throws InputException {
    if (!(site instanceof CallSite.InClass in)) {
      Place place = Locator.placeOf(site);
      return sources.file(
          sources
              .sources()
              .named(place.file())
              .orElseThrow(
                  () ->
                      new InputException(
                          Code.UNLOCATED, place, "this names no single file of the task")));
    }
    JavaFile file = filesByClass.get(in.className());
    if (file == null) {
      List<JavaFile> files = sources.declaring(in.className(), in.sourceFile());
      if (files.isEmpty()) {
        throw new InputException(
            Code.UNLOCATED,
            Locator.placeOf(site),
            "no source of the task declares the class " + Printable.excerpt(in.className()));
      }
      file = files.get(0);
      if (files.size() == 1) {
        filesByClass.put(in.className(), file);
      } else {
        diagnostics.warning(
            Code.DUPLICATE_CLASS,
            Place.of(file.source().name()),
            files.get(1).source().name()
                + " declares "
                + in.className()
                + " too; as on a class path, the first counts");
      }
    }
    return file;
  }

  /**
   * The outline of a file that has the site's line; empty, with a warning, if it does not parse.
   */
  private static Optional<JavaOutline> outline(
      JavaFile file, CallSite site, Diagnostics diagnostics) throws InputException {
    SourceFile source = file.source();
    if (site.line() < 1) {
      throw new InputException(Code.UNLOCATED, Place.of(source.name()), "the line is unknown");
    }
    Optional<JavaOutline> outline;
    try {
      outline = Optional.of(file.outline());
    } catch (InputException e) {
      Diagnostic cause = e.diagnostic();
      if (cause.kind() == Code.UNREADABLE) {
        throw e;
      }
      diagnostics.warning(
          cause.kind(), cause.place(), cause.message() + ", so its waypoints have no columns");
      return Optional.empty();
    }
    if (!source.text().hasLine(site.line())) {
      throw new InputException(
          Code.UNLOCATED,
          Place.of(source.name(), site.line()),
          "the file has only " + source.text().lineCount() + " lines");
    }
    return outline;
  }
}
