package io.github.witnesskit.locate;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Value;
import io.github.witnesskit.source.JavaCall;
import io.github.witnesskit.source.JavaLine;
import io.github.witnesskit.source.JavaOutline;
import io.github.witnesskit.source.SourceText;
import java.util.Collection;
import java.util.List;

/** Narrows the nondet calls of a file down to those that a reported site can mean. */
final class JavaCallFinder {
  private final JavaLine line;

  /**
   * What the site's index or column points at. Only an index in bytecode order can mean several.
   */
  private final List<JavaCall> indicated;

  JavaCallFinder(JavaOutline outline, SourceText text, CallSite site) {
    JavaLine opened = outline.line(site.line());
    // javac reports the line of the "(", but other compilers and verifiers pick another of the
    // call.
    JavaLine whole =
        text.hasLine(site.line()) && (opened.calls().isEmpty() || site instanceof CallSite.InFile)
            ? outline.touching(site.line(), text)
            : opened;
    if (site instanceof CallSite.InClass in) {
      line = whole.within(in);
      int index = in.index().orElse(-1);
      if (index < 0 || index >= whole.calls().size()) {
        indicated = List.of();
      } else {
        indicated =
            in.bytecodeOrder() ? line.inBytecodeAt(index) : List.of(whole.calls().get(index));
      }
    } else {
      line = whole;
      int column = site instanceof CallSite.InFile in ? in.column().orElse(0) : 0;
      indicated =
          text.position(site.line(), column).flatMap(at -> outline.callAt(at.offset())).stream()
              .toList();
    }
  }

  /** The indicated call if it returns this type, or else all on the line that do. */
  List<JavaCall> returning(Value.Type type) {
    if (indicated.size() == 1 && indicated.get(0).returns(type)) {
      return indicated;
    }
    List<JavaCall> fitting = indicated.stream().filter(call -> call.returns(type)).toList();
    return fitting.isEmpty() ? line.returning(type) : fitting;
  }

  /** The types that the site's call may return. */
  Collection<Value.Type> types() {
    return indicated.isEmpty()
        ? line.types()
        : indicated.stream().flatMap(call -> call.type().stream()).distinct().toList();
  }

  List<JavaCall> all() {
    return line.calls();
  }
}
