package io.github.witnesskit.source;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The constructs of one file, by kind. A kind is sorted when it is first asked for. */
public final class Outline {
  private final SourceText text;
  private final List<Construct> all;
  private @Nullable Constructs<Construct.Call> calls;
  private @Nullable Constructs<Construct.Statement> statements;
  private @Nullable Constructs<Construct.FullExpression> fullExpressions;
  private @Nullable Constructs<Construct.Branch> branches;
  private @Nullable Constructs<Construct.Loop> loops;
  private @Nullable Constructs<Construct.Function> functions;

  /** Takes the constructs of a text in any order. One may be of several kinds. */
  public Outline(SourceText text, Collection<? extends Construct> constructs) {
    this.text = text;
    all = List.copyOf(constructs);
  }

  public synchronized Constructs<Construct.Call> calls() {
    if (calls == null) {
      calls = new Constructs<>(text, all, Construct.Call.class);
    }
    return calls;
  }

  /** Refuses to say which calls a line lacks, if a macro on it is past its limit. */
  public void requireKnownCalls(int line) throws SourceException {
    for (Construct.Call call : calls().touching(line)) {
      if (call.exceededLimit().isPresent()) {
        throw call.exceededLimit().get();
      }
    }
  }

  public synchronized Constructs<Construct.Statement> statements() {
    if (statements == null) {
      statements = new Constructs<>(text, all, Construct.Statement.class);
    }
    return statements;
  }

  public synchronized Constructs<Construct.FullExpression> fullExpressions() {
    if (fullExpressions == null) {
      fullExpressions = new Constructs<>(text, all, Construct.FullExpression.class);
    }
    return fullExpressions;
  }

  public synchronized Constructs<Construct.Branch> branches() {
    if (branches == null) {
      branches = new Constructs<>(text, all, Construct.Branch.class);
    }
    return branches;
  }

  public synchronized Constructs<Construct.Loop> loops() {
    if (loops == null) {
      loops = new Constructs<>(text, all, Construct.Loop.class);
    }
    return loops;
  }

  public synchronized Constructs<Construct.Function> functions() {
    if (functions == null) {
      functions = new Constructs<>(text, all, Construct.Function.class);
    }
    return functions;
  }
}
