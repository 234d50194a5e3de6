package io.github.witnesskit.replay.c.expansion;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.c.read.Tokens;
import io.github.witnesskit.source.c.read.UnitReader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;

/** A preprocessed text, read by the same reader as any source. */
public final class ExpandedUnit implements Expansion {
  private final Marks marks;
  private final UnitReader reader;
  private final Variables variables;
  private final ExpandedParts parts;

  /** The offsets of the braces of compound literals. */
  private final TreeSet<Integer> literals = new TreeSet<>();

  private ExpandedUnit(Marks marks, UnitReader reader, Variables variables, ExpandedParts parts) {
    this.marks = marks;
    this.reader = reader;
    this.variables = variables;
    this.parts = parts;
    Tokens tokens = reader.tokens();
    for (int i = 1; i < tokens.size(); i++) {
      if (tokens.are(i - 1, ")", "{") && reader.startsType(tokens.opener(i - 1) + 1)) {
        literals.add(tokens.start(i));
      }
    }
  }

  /** Reads what a preprocessor has made of a file that {@link Marks#insert} has marked. */
  public static Expansion read(CTaskIndex index, SourceFile file, byte[] preprocessed)
      throws InputException {
    try {
      return read(index, file, new Marks(preprocessed));
    } catch (SourceException e) {
      throw Failures.of(e);
    }
  }

  private static Expansion read(CTaskIndex index, SourceFile file, Marks marks)
      throws InputException, SourceException {
    UnitReader reader = UnitReader.of(file, new SourceText(marks.text), index.sources().listed());
    Variables variables = new Variables(reader);
    Outline outline = reader.read(variables).outline();

    Origins origins = new Origins(marks, outline, index);
    AtomicReference<ExpandedParts> parts = new AtomicReference<>();
    reader.withEnoughStack(() -> parts.set(new ExpandedParts(reader, outline, variables, origins)));
    return new ExpandedUnit(marks, reader, variables, requireNonNull(parts.get()));
  }

  @Override
  public String text() {
    return marks.text;
  }

  @Override
  public Optional<String> aside(int number) {
    List<String> texts = marks.asides.getOrDefault(number, List.of());
    return Set.copyOf(texts).size() == 1 ? Optional.of(texts.get(0)) : Optional.empty();
  }

  @Override
  public List<Definition> functions() {
    return parts.functions;
  }

  @Override
  public List<Piece> statements() {
    return List.copyOf(parts.statements.values());
  }

  @Override
  public List<Evaluation> evaluations() {
    return parts.evaluations.all;
  }

  @Override
  public List<Arithmetic> arithmetic() {
    return parts.evaluations.arithmetic;
  }

  @Override
  public List<Choice> branches() {
    return parts.branches;
  }

  @Override
  public List<Invocation> calls() {
    return parts.calls;
  }

  @Override
  public Scopes scopes() {
    return parts.scopeReader.read();
  }

  @Override
  public Set<String> exports() {
    return variables.all.values().stream()
        .filter(variable -> variable.isExported)
        .map(variable -> variable.name)
        .collect(Collectors.toSet());
  }

  @Override
  public Set<String> neverReturning() {
    return variables.neverReturning;
  }

  @Override
  public Set<String> threadLocals() {
    return variables.threadLocals;
  }

  @Override
  public Optional<String> doubtAtStart() {
    return parts.doubtAtStart;
  }

  @Override
  public Map<String, CNondetType> nondetFunctions() {
    return reader.names().nondetFunctions();
  }

  @Override
  public Meaning meaningOf(String name, int offset) {
    return reader.names().meaningOf(name, offset);
  }

  @Override
  public OptionalInt unassigned(String name, int offset) {
    Variable variable = variables.named(name, offset);
    if (variable == null || !variable.startsUnassigned()) {
      return OptionalInt.empty();
    }
    return OptionalInt.of(variable.end);
  }

  @Override
  public boolean isNumber(String name, int offset) {
    Variable variable = variables.named(name, offset);
    boolean isEnum = variable != null && variable.isEnum() && !variables.isOutside(name, offset);
    return isEnum || isClosedNumber(name, offset);
  }

  @Override
  public boolean isClosedNumber(String name, int offset) {
    if (variables.isOutside(name, offset)) {
      return false;
    }
    Variable variable = variables.named(name, offset);
    if (variable == null) {
      return variables.constants.containsKey(reader.names().declarationOf(name, offset));
    }
    return Closed.isInteger(variable.type) && !variable.isOfMain;
  }

  @Override
  public boolean isClosedConstraint(String text, int offset) {
    return ConstraintReader.isClosed(text, reader.names(), offset);
  }

  @Override
  public boolean hasCompoundLiteral(Span span) {
    return !literals.subSet(span.start(), span.end()).isEmpty();
  }
}
