package io.github.witnesskit.source;

import java.util.Collection;
import java.util.List;

/** The constructs of one file, by kind. */
public final class Outline {
  private final Constructs<Construct.Call> calls;
  private final Constructs<Construct.Statement> statements;
  private final Constructs<Construct.FullExpression> fullExpressions;
  private final Constructs<Construct.Branch> branches;
  private final Constructs<Construct.Loop> loops;
  private final Constructs<Construct.Function> functions;

  /** Takes the constructs of a text in any order. One may be of several kinds. */
  public Outline(SourceText text, Collection<? extends Construct> constructs) {
    List<Construct> all = List.copyOf(constructs);
    calls = new Constructs<>(text, all, Construct.Call.class);
    statements = new Constructs<>(text, all, Construct.Statement.class);
    fullExpressions = new Constructs<>(text, all, Construct.FullExpression.class);
    branches = new Constructs<>(text, all, Construct.Branch.class);
    loops = new Constructs<>(text, all, Construct.Loop.class);
    functions = new Constructs<>(text, all, Construct.Function.class);
  }

  public Constructs<Construct.Call> calls() {
    return calls;
  }

  public Constructs<Construct.Statement> statements() {
    return statements;
  }

  public Constructs<Construct.FullExpression> fullExpressions() {
    return fullExpressions;
  }

  public Constructs<Construct.Branch> branches() {
    return branches;
  }

  public Constructs<Construct.Loop> loops() {
    return loops;
  }

  public Constructs<Construct.Function> functions() {
    return functions;
  }
}
