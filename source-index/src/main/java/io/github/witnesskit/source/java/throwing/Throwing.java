package io.github.witnesskit.source.java.throwing;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.ThrowStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import com.github.javaparser.ast.type.Type;
import com.github.javaparser.ast.type.UnionType;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.java.names.Jdk;
import io.github.witnesskit.source.java.names.NameResolver;
import io.github.witnesskit.source.java.outline.JavaStatement;
import io.github.witnesskit.source.java.outline.JvmMethod;
import io.github.witnesskit.source.java.outline.Outlines;
import io.github.witnesskit.source.java.syntax.JavaFile;
import io.github.witnesskit.source.java.syntax.JavaFiles;
import io.github.witnesskit.source.java.syntax.Nodes;
import io.github.witnesskit.source.java.syntax.SyntaxTree;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Answers what can throw where in a program. Safe for several threads. */
public final class Throwing {
  /**
   * Where a created throwable may be thrown.
   *
   * @param statements those of the program
   * @param frameInJdk the index of the JDK's frame that throws it, as {@code orElseThrow} does
   */
  public record Throwers(List<Construct.Statement> statements, OptionalInt frameInJdk) {}

  private final JavaFiles files;
  private final NameResolver resolver;
  private final Outlines outlines;

  public Throwing(JavaFiles files, NameResolver resolver, Outlines outlines) {
    this.files = files;
    this.resolver = resolver;
    this.outlines = outlines;
  }

  /** Whether the JVM may raise a throwable in any code, as it does when it is out of memory. */
  public static boolean mayBeRaisedAnywhere(String throwable) {
    return Jdk.isErrorOfTheJvm(throwable);
  }

  /** The pieces of those statements that may have code on a line. */
  public List<Suspect> suspectsOn(JavaFile file, int line) throws SourceException {
    return Suspect.on(line, outlines.of(file).outline(), file.tree());
  }

  /** What a piece of a statement may raise or call. */
  public Hazards hazardsOf(Suspect suspect) {
    return HazardFinder.of(suspect.nodes(), resolver);
  }

  /**
   * Where a throwable may be thrown. Empty if it may get to code that cannot be followed.
   *
   * @param frames its stack trace, innermost first
   * @param frame the index of the one that creates it
   */
  public Optional<Throwers> throwersOf(Suspect.Creation creation, List<Frame> frames, int frame)
      throws SourceException {
    if (Nodes.parent(creation.node) instanceof ThrowStmt) {
      return Optional.of(new Throwers(List.of(creation.statement), OptionalInt.empty()));
    }
    ThrowableFlow flow;
    synchronized (resolver) {
      flow = new ThrowableFlow(resolver, frames, frame, creation.node);
    }
    if (flow.isLost()) {
      return Optional.empty();
    }
    List<Construct.Statement> statements = new ArrayList<>();
    for (Node thrower : flow.throwers()) {
      SyntaxTree tree = SyntaxTree.of(thrower);
      Outline outline = outlines.of(files.file(tree.source())).outline();
      statements.add(outline.statements().innermost(tree.first(thrower).offset()).orElseThrow());
    }
    return Optional.of(new Throwers(statements, flow.throwingFrame()));
  }

  /** What the program's handlers do with a throwable of the class with this binary name. */
  public Handlers handlersOf(String throwable) {
    return new Handlers(files, resolver, throwable, this);
  }

  /**
   * The first line of a {@code catch} that may keep an assertion that fails on a line from ending
   * its thread.
   */
  public OptionalInt catchOfAssertion(JavaFile file, int line) throws SourceException {
    if (!mayCatchErrors(file)) {
      return OptionalInt.empty();
    }
    SyntaxTree tree = file.tree();
    for (Construct.Statement statement : outlines.of(file).outline().statements().touching(line)) {
      Node node = ((JavaStatement) statement).node().orElse(null);
      if (node instanceof TryStmt attempt && tree.spans(attempt.getTryBlock(), line)) {
        for (CatchClause clause : attempt.getCatchClauses()) {
          if (takesAssertions(clause) && !endsInThrow(clause)) {
            return OptionalInt.of(tree.first(clause).line());
          }
        }
      }
    }
    return OptionalInt.empty();
  }

  /** A look at the text spares most files their parse. */
  private static boolean mayCatchErrors(JavaFile file) {
    if (!file.contains("catch")) {
      return false;
    }
    return file.contains("Throwable") || file.contains("Error");
  }

  private boolean takesAssertions(CatchClause clause) {
    Type caught = clause.getParameter().getType();
    List<? extends Type> types =
        caught instanceof UnionType union ? union.getElements() : List.of(caught);
    synchronized (resolver) {
      return types.stream()
          .map(type -> resolver.names().type(type).jdk())
          .anyMatch(jdk -> jdk != null && jdk.isAssignableFrom(AssertionError.class));
    }
  }

  private static boolean endsInThrow(CatchClause clause) {
    List<Statement> body = clause.getBody().getStatements();
    return !body.isEmpty() && body.get(body.size() - 1).isThrowStmt();
  }

  /** The class of the JDK that a throwable's class is or extends, if the sources tell it. */
  public Optional<Class<?>> ancestorInJdk(String className) {
    Class<?> jdk = Jdk.type(className).jdk();
    if (jdk != null) {
      return Optional.of(jdk);
    }
    List<JavaFile> declaring = files.declaring(className, Optional.empty());
    if (declaring.isEmpty()) {
      return Optional.empty();
    }
    try {
      return ancestorInJdk(declaring.get(0), JvmMethod.withoutNumbers(className));
    } catch (SourceException unparsed) {
      return Optional.empty();
    }
  }

  /** Anonymous classes share a name in the source, so all throwables of that name must agree. */
  private Optional<Class<?>> ancestorInJdk(JavaFile file, String name) throws SourceException {
    Set<Class<?>> ancestors = new HashSet<>();
    for (int number : outlines.of(file).classesNamed(name)) {
      Class<?> ancestor = file.node(number).flatMap(resolver::ancestorInJdk).orElse(null);
      if (ancestor == null) {
        return Optional.empty();
      }
      if (Throwable.class.isAssignableFrom(ancestor)) {
        ancestors.add(ancestor);
      }
    }
    if (ancestors.size() < 2) {
      return ancestors.stream().findFirst();
    }
    boolean allRuntime = ancestors.stream().allMatch(RuntimeException.class::isAssignableFrom);
    return allRuntime ? Optional.of(RuntimeException.class) : Optional.empty();
  }
}
