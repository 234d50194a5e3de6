package io.github.witnesskit.lint;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.resolve.java.JavaTaskIndex;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The functions of a task, as the rules for one witness ask about them. Not for several threads.
 */
final class Program {
  private final Resolver resolver;
  private final Optional<Property> property;
  private final Map<SourceFile, Map<String, List<Construct.Function>>> functions = new HashMap<>();
  private final DeclaredNames names = new DeclaredNames(this);

  Program(Resolver resolver, Optional<Property> property) {
    this.resolver = resolver;
    this.property = property;
  }

  Resolver resolver() {
    return resolver;
  }

  DeclaredNames names() {
    return names;
  }

  /** Empty for Java, whose unknown names belong to classes outside the task. */
  Optional<DoubtfulNames> doubtfulNames() {
    if (resolver.index() instanceof CTaskIndex c) {
      return Optional.of(new DoubtfulNames(c));
    }
    return Optional.empty();
  }

  boolean isJava() {
    return resolver.index() instanceof JavaTaskIndex;
  }

  /** The property, if each of its violations is of one kind. */
  Optional<Property> propertyOfOnly(Property.Kind kind) {
    return property.filter(p -> p.kinds().equals(Set.of(kind)) && p.unknownFormulas().isEmpty());
  }

  Outline outline(SourceFile file) throws InputException {
    return resolver.index().outline(file);
  }

  /** The definitions of a name: in C those of all files, and in Java those of one. */
  List<Construct.Function> defining(String name, SourceFile near) {
    List<Construct.Function> found = new ArrayList<>();
    for (SourceFile file : isJava() ? List.of(near) : resolver.index().sources().files()) {
      found.addAll(
          functions.computeIfAbsent(file, this::functionsOf).getOrDefault(name, List.of()));
    }
    return found;
  }

  /** Whether a call goes where the index does not follow: to a macro, a pointer or a library. */
  boolean isOutside(Construct.Call call) {
    if (call.nondetType().isPresent()) {
      return false;
    }
    return isIndirect(call) || defining(call.callee().orElseThrow(), call.file()).isEmpty();
  }

  /** Whether a C call may run another function than the one that it spells. */
  boolean isIndirect(Construct.Call call) {
    if (isJava()) {
      return call.callee().isEmpty();
    }
    Meaning meaning = call.callee().map(call.scope()::meaningOf).orElse(Meaning.VARIABLE);
    return switch (meaning) {
      case VARIABLE, MACRO, IMPURE_MACRO -> true;
      default -> false;
    };
  }

  private Map<String, List<Construct.Function>> functionsOf(SourceFile file) {
    try {
      return outline(file).functions().all().stream()
          .collect(Collectors.groupingBy(Construct.Function::name));
    } catch (InputException e) {
      // Its functions count as a library's, of which lint assumes nothing.
      return Map.of();
    }
  }
}
