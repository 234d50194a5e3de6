package io.github.witnesskit.locate;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Context;
import io.github.witnesskit.Location;
import io.github.witnesskit.Value;
import io.github.witnesskit.source.JavaCall;
import io.github.witnesskit.source.JavaScope;
import io.github.witnesskit.source.JavaStatement;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceFile;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Builds the locations in a Java source, with as much context as is known. */
final class JavaLocations {
  private JavaLocations() {}

  /** One call. The verifier's names count, as only they tell anonymous classes and lambdas. */
  static Location ofCall(SourceFile file, JavaCall call, @Nullable CallSite site) {
    String className = named(call.scope());
    String method = call.scope().method() + call.scope().descriptor();
    if (site instanceof CallSite.InClass in) {
      className = in.className();
      method = in.method().filter(name -> !name.equals(call.scope().method())).orElse(method);
    }
    return Old.location(
        file.name(),
        call.close().line(),
        OptionalInt.of(call.close().column()),
        context(file, call.start().line(), call.function(), className, method));
  }

  /** One of several calls on a line. Only the first can start above it, and the last end below. */
  static Location ofAnyCall(SourceFile file, List<JavaCall> calls, CallSite site, Value.Type type) {
    if (calls.isEmpty()) {
      return Old.location(
          file.name(), site.line(), OptionalInt.empty(), ofSite(file, site, type).context());
    }
    Context last = ofCall(file, calls.get(calls.size() - 1), site).context();
    return Old.location(
        file.name(),
        calls.get(0).close().line(),
        OptionalInt.empty(),
        Old.context(
            last.relativeFile(),
            last.startLine(),
            Optional.of(type.function()),
            last.className(),
            last.function().map(f -> f + last.descriptor().orElse(""))));
  }

  /** A call as it was reported, where the source cannot confirm it. */
  static Location ofSite(SourceFile file, CallSite site, Value.Type type) {
    CallSite.InClass in = site instanceof CallSite.InClass known ? known : null;
    Context context =
        in == null
            ? context(file, site.line(), type.function(), null, null)
            : context(file, site.line(), type.function(), in.className(), in.method().orElse(null));
    return Old.location(file.name(), site.line(), columnOf(site), context);
  }

  /** A frame as it was reported, where the source cannot confirm it. */
  static Location ofFrame(SourceFile file, CallSite frame) {
    return Old.location(
        file.name(), frame.line(), columnOf(frame), ofLine(file, frame.line()).context());
  }

  static Location ofStatement(SourceFile file, JavaStatement statement) {
    Position start = statement.start();
    JavaScope scope = statement.scope();
    return Old.location(
        file.name(),
        start.line(),
        OptionalInt.of(start.column()),
        context(file, start.line(), null, named(scope), scope.method() + scope.descriptor()));
  }

  static Location ofLine(SourceFile file, int line) {
    return Old.location(
        file.name(), line, OptionalInt.empty(), context(file, line, null, null, null));
  }

  /** The source does not tell an anonymous class's number, so it goes by the class around it. */
  private static String named(JavaScope scope) {
    String name = scope.className();
    return name.endsWith("$") ? name.replaceFirst("\\$+$", "") : name;
  }

  private static OptionalInt columnOf(CallSite site) {
    return site instanceof CallSite.InFile in ? in.column() : OptionalInt.empty();
  }

  private static Context context(
      SourceFile file,
      int startLine,
      @Nullable String callee,
      @Nullable String className,
      @Nullable String method) {
    return Old.context(
        Optional.of(file.relativeName()),
        OptionalInt.of(startLine),
        Optional.ofNullable(callee),
        Optional.ofNullable(className),
        Optional.ofNullable(method));
  }
}
