package io.github.witnesskit.source;

import io.github.witnesskit.CallSite;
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
  static final JavaLine EMPTY = new JavaLine(List.of(), true);

  private final List<JavaCall> calls;
  private final boolean regular;
  private final Map<Value.Type, List<JavaCall>> byType = new EnumMap<>(Value.Type.class);
  private final Map<String, JavaLine> byMethod = new HashMap<>();
  private @Nullable List<List<JavaCall>> bytecode;

  /** A line is regular if its bytecode has each of its calls just once. */
  JavaLine(List<JavaCall> calls, boolean regular) {
    this.calls = calls;
    this.regular = regular;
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

  /** The calls that may be in the class and method that a site names. */
  public synchronized JavaLine within(CallSite.InClass site) {
    if (calls.size() < 2) {
      return this;
    }
    return byMethod.computeIfAbsent(
        site.className() + " " + site.method().orElse(""),
        key -> {
          List<JavaCall> own = JavaScope.narrow(calls, JavaCall::scope, site);
          return own.size() == calls.size() ? this : new JavaLine(own, regular);
        });
  }

  /**
   * The call at this index in the bytecode, for each method or lambda that has so many. None if the
   * line is not regular.
   */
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
    return regular && index < bytecode.size() ? bytecode.get(index) : List.of();
  }
}
