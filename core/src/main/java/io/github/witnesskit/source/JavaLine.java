package io.github.witnesskit.source;

import io.github.witnesskit.Value;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The nondet calls whose {@code (} is on one line, indexed so that each look-up is quick. */
public final class JavaLine {
  static final JavaLine EMPTY = new JavaLine(List.of());

  private final List<JavaCall> calls;
  private final Map<Value.Type, List<JavaCall>> byType = new EnumMap<>(Value.Type.class);
  private final Map<String, JavaLine> byMethod = new HashMap<>();
  private @Nullable List<List<JavaCall>> bytecode;

  JavaLine(List<JavaCall> calls) {
    this.calls = calls;
    for (JavaCall call : calls) {
      call.type().ifPresent(type -> byType.computeIfAbsent(type, t -> new ArrayList<>()).add(call));
    }
  }

  /** From left to right. */
  public List<JavaCall> calls() {
    return calls;
  }

  public List<JavaCall> returning(Value.Type type) {
    return byType.getOrDefault(type, List.of());
  }

  /** The types that the calls return. */
  public Set<Value.Type> types() {
    return byType.keySet();
  }

  /** The calls that may be in a method; all of them if none is. */
  public synchronized JavaLine inMethod(String method) {
    return byMethod.computeIfAbsent(
        method,
        key -> {
          List<JavaCall> own = calls.stream().filter(call -> call.scope().mayBe(key)).toList();
          return own.isEmpty() || own.size() == calls.size() ? this : new JavaLine(own);
        });
  }

  /** The call at this index in the bytecode, for each method or lambda that has so many. */
  public synchronized List<JavaCall> inBytecodeAt(int index) {
    if (bytecode == null) {
      bytecode = new ArrayList<>();
      Map<Integer, Integer> counts = new HashMap<>();
      for (JavaCall call : calls.stream().sorted(JavaCall.BYTECODE_ORDER).toList()) {
        int at = counts.merge(call.scope().id(), 1, Integer::sum) - 1;
        if (at == bytecode.size()) {
          bytecode.add(new ArrayList<>(1));
        }
        bytecode.get(at).add(call);
      }
    }
    return index < bytecode.size() ? bytecode.get(index) : List.of();
  }
}
