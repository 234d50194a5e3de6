package io.github.witnesskit.bytecode;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The sites of one method's instructions. Safe for several threads. */
final class CompiledMethod {
  private final String className;
  private final @Nullable String sourceFile;
  private final String name;
  private final Instructions code;

  /** The sites of the nondet calls, by offset. Filled when the first is asked for. */
  private final Map<Integer, CallSite.InClass> calls = new HashMap<>();

  CompiledMethod(String className, @Nullable String sourceFile, String name, Instructions code) {
    this.className = className;
    this.sourceFile = sourceFile;
    this.name = name;
    this.code = code;
  }

  /** The nondet method that an instruction calls, if it calls one. */
  Optional<String> nondetAt(int offset) {
    return Optional.ofNullable(code.calls.get(offset));
  }

  synchronized CallSite.InClass site(int offset) throws InputException {
    Integer line = code.lines.get(offset);
    if (line == null || line <= 0) {
      throw new InputException(
          Code.BAD_CLASS_FILE,
          Place.of(className),
          className
              + "."
              + name
              + (line == null
                  ? " has no instruction at offset " + offset
                  : " has no line numbers; compile it without -g:none"));
    }
    if (!code.calls.containsKey(offset)) {
      return CallSite.inClass(className, sourceFile, line).inMethod(name);
    }
    if (calls.isEmpty()) {
      countCalls();
    }
    return requireNonNull(calls.get(offset));
  }

  /**
   * Only the source shows the order of the text, and code that javac dropped. So each index is in
   * bytecode order, and a call that javac copied counts once.
   */
  private void countCalls() {
    FinallyCopies copies = new FinallyCopies(code);
    Map<Integer, List<Integer>> byLine = new HashMap<>();
    for (int offset : code.calls.keySet()) {
      if (copies.last(offset) == offset) {
        byLine.computeIfAbsent(code.lines.get(offset), line -> new ArrayList<>()).add(offset);
      }
    }
    byLine.forEach(
        (line, offsets) -> {
          for (int i = 0; i < offsets.size(); i++) {
            CallSite.InClass site = CallSite.inClass(className, sourceFile, line, i);
            calls.put(offsets.get(i), site.inMethod(name).inBytecodeOrder(offsets.size()));
          }
        });
    for (int offset : code.calls.keySet()) {
      calls.put(offset, requireNonNull(calls.get(copies.last(offset))));
    }
  }
}
