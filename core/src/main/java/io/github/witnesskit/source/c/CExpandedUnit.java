package io.github.witnesskit.source.c;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.InputException;
import io.github.witnesskit.source.CExpansion;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.Sources;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;

/** A preprocessed text, read by the same reader as any source. */
final class CExpandedUnit implements CExpansion {
  private final CMarks marks;
  private final CReader reader;
  private final CVariables variables;
  private final CExpandedParts parts;

  /** The offsets of the braces of compound literals. */
  private final TreeSet<Integer> literals = new TreeSet<>();

  private CExpandedUnit(CMarks marks, CReader reader, CVariables variables, CExpandedParts parts) {
    this.marks = marks;
    this.reader = reader;
    this.variables = variables;
    this.parts = parts;
    CTokens tokens = reader.tokens;
    for (int i = 1; i < tokens.size(); i++) {
      if (tokens.is(i, "{")
          && tokens.is(i - 1, ")")
          && reader.startsType(tokens.opener(i - 1) + 1)) {
        literals.add(tokens.start(i));
      }
    }
  }

  static CExpansion read(SourceFile unit, CMarks marks, Sources sources, CFiles files)
      throws InputException {
    SourceText text = new SourceText(marks.text);
    CReader reader = CReader.of(unit, text, sources);
    CVariables variables = new CVariables(reader);
    reader.variables = variables;
    reader.withEnoughStack(reader);
    variables.finish();
    Outline outline = new Outline(text, reader.found);
    COrigins origins = new COrigins(marks, outline, sources.files(), files);
    AtomicReference<CExpandedParts> parts = new AtomicReference<>();
    reader.withEnoughStack(
        () -> parts.set(new CExpandedParts(reader, outline, variables, origins)));
    return new CExpandedUnit(marks, reader, variables, requireNonNull(parts.get()));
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
  public Set<String> outsideAtStart() {
    return parts.evaluations.outsideAtStart;
  }

  @Override
  public Map<String, CNondetType> nondetFunctions() {
    return reader.names.nondetFunctions();
  }

  @Override
  public Meaning meaningOf(String name, int offset) {
    return reader.names.meaningOf(name, offset);
  }

  @Override
  public OptionalInt unassigned(String name, int offset) {
    CVariable variable = variables.named(name, offset);
    return variable != null && variable.startsUnassigned()
        ? OptionalInt.of(variable.end)
        : OptionalInt.empty();
  }

  @Override
  public boolean isNumber(String name, int offset) {
    CVariable variable = variables.named(name, offset);
    return !variables.isOutside(name, offset)
        && (variable == null
            || (!variable.isOfMain
                && variable.type.derived().isEmpty()
                && (variable.type.asNondetType().isPresent()
                    || variable.type.base().startsWith("enum "))));
  }

  @Override
  public boolean hasCompoundLiteral(Span span) {
    return !literals.subSet(span.start(), span.end()).isEmpty();
  }
}
