package io.github.witnesskit.resolve.java;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Value;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.NondetType;
import io.github.witnesskit.source.java.outline.NondetCall;
import io.github.witnesskit.task.TypedValues;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Some nondet calls of one line, from left to right. Each answer is worked out once, so a value
 * costs the same on a line of any length. The caller holds the lock of {@link NondetCalls}.
 */
final class NondetLine {
  private record SiteMethod(String className, String method) {}

  /** An index among so many calls. */
  private record Counted(int index, int count) {}

  static final NondetLine EMPTY = new NondetLine(List.of());

  private final List<NondetCall> calls;
  private final Map<Value.Type, List<Construct.Call>> byType;
  private @Nullable Map<SiteMethod, NondetLine> byMethod;
  private @Nullable List<NondetLine> bytecode;
  private @Nullable Map<Integer, List<NondetCall>> methods;
  private final Map<Counted, NondetLine> counted = new ConcurrentHashMap<>();

  NondetLine(List<NondetCall> calls) {
    this.calls = calls;
    byType = byType(calls);
  }

  private static Map<Value.Type, List<Construct.Call>> byType(List<NondetCall> calls) {
    if (calls.size() == 1 && calls.get(0).type() instanceof NondetType.OfJava only) {
      // Most lines have one call, and get by with a smaller map.
      return Map.of(TypedValues.typeOf(only.type()), List.of(calls.get(0).call()));
    }
    Map<Value.Type, List<Construct.Call>> byType = new EnumMap<>(Value.Type.class);
    for (NondetCall call : calls) {
      if (call.type() instanceof NondetType.OfJava result) {
        Value.Type type = TypedValues.typeOf(result.type());
        byType.computeIfAbsent(type, key -> new ArrayList<>()).add(call.call());
      }
    }
    for (Map.Entry<Value.Type, List<Construct.Call>> entry : byType.entrySet()) {
      entry.setValue(List.copyOf(entry.getValue()));
    }
    return Collections.unmodifiableMap(byType);
  }

  int size() {
    return calls.size();
  }

  List<Construct.Call> returning(Value.Type type) {
    return byType.getOrDefault(type, List.of());
  }

  Set<Value.Type> types() {
    return byType.keySet();
  }

  /** The call at an index. */
  NondetLine only(int index) {
    return calls.size() == 1 ? this : new NondetLine(List.of(calls.get(index)));
  }

  /** The calls that may be in the class and method that a site names. */
  NondetLine within(CallSite.InClass site) {
    if (calls.size() < 2) {
      return this;
    }
    if (byMethod == null) {
      byMethod = new HashMap<>();
    }
    return byMethod.computeIfAbsent(
        new SiteMethod(site.className(), site.method().orElse("")),
        key -> {
          List<NondetCall> own = SiteMethods.narrow(calls, call -> call.call().method(), site);
          return own.size() == calls.size() ? this : new NondetLine(own);
        });
  }

  /**
   * The calls that can be at an index among so many in the bytecode. Where a method has more in its
   * source, javac dropped some, and the index may have moved by as many.
   */
  NondetLine inBytecodeAt(int index, int count) {
    if (methods == null) {
      methods = new HashMap<>();
      for (NondetCall call : calls.stream().sorted(NondetCall::compareInBytecode).toList()) {
        methods.computeIfAbsent(call.call().method().id(), key -> new ArrayList<>()).add(call);
      }
    }
    Map<Integer, List<NondetCall>> all = methods;
    return counted.computeIfAbsent(
        new Counted(index, count),
        key -> {
          List<NondetCall> found = new ArrayList<>();
          for (List<NondetCall> own : all.values()) {
            if (index < count && count <= own.size()) {
              found.addAll(own.subList(index, index + 1 + own.size() - count));
            }
          }
          found.sort(NondetCall::compareInText);
          return new NondetLine(found);
        });
  }

  /** The call at an index in the bytecode, for each method or lambda that has so many. */
  NondetLine inBytecodeAt(int index) {
    if (calls.size() < 2) {
      return index == 0 ? this : EMPTY;
    }
    if (bytecode == null) {
      List<List<NondetCall>> byIndex = new ArrayList<>();
      Map<Integer, Integer> counts = new HashMap<>();
      for (NondetCall call : calls.stream().sorted(NondetCall::compareInBytecode).toList()) {
        int at = counts.merge(call.call().method().id(), 1, Integer::sum) - 1;
        if (at == byIndex.size()) {
          byIndex.add(new ArrayList<>(1));
        }
        byIndex.get(at).add(call);
      }
      byIndex.forEach(same -> same.sort(NondetCall::compareInText));
      bytecode = byIndex.stream().map(NondetLine::new).toList();
    }
    return index < bytecode.size() ? bytecode.get(index) : EMPTY;
  }
}
