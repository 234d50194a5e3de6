package io.github.witnesskit.source.java.throwing;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.ThrowStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import com.github.javaparser.ast.type.Type;
import com.github.javaparser.ast.type.UnionType;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.java.names.Binding;
import io.github.witnesskit.source.java.names.Jdk;
import io.github.witnesskit.source.java.names.NameResolver;
import io.github.witnesskit.source.java.syntax.JavaFile;
import io.github.witnesskit.source.java.syntax.JavaFiles;
import io.github.witnesskit.source.java.syntax.Nodes;
import io.github.witnesskit.source.java.syntax.SyntaxTree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Tells whether a handler may keep a throwable for a later {@code throw}, as {@code catch
 * (Exception e) { kept = e; }} does. A {@code catch} is known not to if
 *
 * <ul>
 *   <li>its type cannot take the throwable, or
 *   <li>{@link ThrowableFlow} can follow each use of its parameter, and finds no {@code throw} but
 *       the handler's own {@code throw e;}.
 * </ul>
 *
 * <p>An instance serves one throwable and one thread.
 */
public final class Handlers {
  private final JavaFiles files;
  private final NameResolver resolver;
  private final String thrown;
  private final Throwing throwing;

  /** A deep recursion has the same few files on its stack again and again. */
  private final Map<JavaFile, List<TryStmt>> attempts = new HashMap<>();

  Handlers(JavaFiles files, NameResolver resolver, String thrown, Throwing throwing) {
    this.files = files;
    this.resolver = resolver;
    this.thrown = thrown;
    this.throwing = throwing;
  }

  /** Whether a {@code catch} around a line may keep it. */
  public boolean mayKeepAt(JavaFile file, int line) {
    return mayKeepIn(file, attempt -> guards(attempt, line));
  }

  /** Whether any {@code catch} of the task may. */
  public boolean mayKeepAnywhere() {
    return files.containing("catch").stream().anyMatch(file -> mayKeepIn(file, attempt -> true));
  }

  /**
   * Whether a future, reflection or a class's initialisation may wrap it, and the task has a
   * statement such as {@code throw e.getCause();}.
   *
   * @param outermostInTask the index of the task's last frame on the stack
   */
  public boolean jdkMayKeep(List<Frame> stack, int outermostInTask) {
    for (int i = 0; i < stack.size(); i++) {
      Frame frame = stack.get(i);
      boolean wrapsForCaller =
          frame.className().startsWith("java.lang.reflect.") || frame.method().equals("<clinit>");
      boolean wrapsForAnyThread = frame.className().startsWith("java.util.concurrent.");
      if (wrapsForAnyThread || (wrapsForCaller && i < outermostInTask)) {
        return files.containing("throw").stream().anyMatch(Handlers::mayThrowOlderValue);
      }
    }
    return false;
  }

  private static boolean mayThrowOlderValue(JavaFile file) {
    try {
      return file.tree().nodes().stream()
          .anyMatch(
              node ->
                  node instanceof ThrowStmt thrower
                      && !Nodes.bare(thrower.getExpression()).isObjectCreationExpr());
    } catch (SourceException unparsed) {
      return true;
    }
  }

  private boolean mayKeepIn(JavaFile file, Predicate<TryStmt> isAround) {
    if (!file.contains("catch")) {
      return false;
    }
    try {
      return attemptsIn(file).stream()
          .filter(isAround)
          .flatMap(attempt -> attempt.getCatchClauses().stream())
          .anyMatch(handler -> mayTake(handler) && mayKeep(handler));
    } catch (SourceException unparsed) {
      return true;
    }
  }

  private List<TryStmt> attemptsIn(JavaFile file) throws SourceException {
    List<TryStmt> found = attempts.get(file);
    if (found == null) {
      found =
          file.tree().nodes().stream()
              .filter(TryStmt.class::isInstance)
              .map(TryStmt.class::cast)
              .toList();
      attempts.put(file, found);
    }
    return found;
  }

  /** Whether a line is one of the resources or of the block after {@code try}. */
  private static boolean guards(TryStmt attempt, int line) {
    SyntaxTree tree = SyntaxTree.of(attempt);
    return tree.first(attempt).line() <= line && line <= tree.last(attempt.getTryBlock()).line();
  }

  private boolean mayTake(CatchClause handler) {
    Type caught = handler.getParameter().getType();
    if (caught instanceof UnionType union) {
      return union.getElements().stream().anyMatch(this::mayTake);
    }
    return mayTake(caught);
  }

  private boolean mayTake(Type type) {
    Binding caught;
    synchronized (resolver) {
      caught = resolver.names().type(type);
    }
    if (!caught.certain()) {
      return true;
    }
    Class<?> caughtInJdk = caught.jdk();
    Class<?> thrownInJdk = Jdk.type(thrown).jdk();
    if (thrownInJdk != null) {
      // No class of the JDK extends one of the task.
      return caughtInJdk == null
          ? caught.node() == null
          : caughtInJdk.isAssignableFrom(thrownInJdk);
    }
    Class<?> ancestor = throwing.ancestorInJdk(thrown).orElse(null);
    if (caughtInJdk == null || ancestor == null) {
      return true;
    }
    // For an anonymous class, the ancestor may be a more distant one.
    return caughtInJdk.isAssignableFrom(ancestor) || ancestor.isAssignableFrom(caughtInJdk);
  }

  private boolean mayKeep(CatchClause handler) {
    ThrowableFlow flow;
    synchronized (resolver) {
      flow = new ThrowableFlow(resolver, handler);
    }
    return flow.isLost()
        || !flow.throwers().stream().allMatch(thrower -> passesOn((ThrowStmt) thrower, handler));
  }

  /** The {@code throw e;} of {@code catch (Exception e)}, unless a lambda or class holds it. */
  private static boolean passesOn(ThrowStmt thrower, CatchClause handler) {
    Expression operand = Nodes.bare(thrower.getExpression());
    if (!(operand instanceof NameExpr name)
        || !name.getNameAsString().equals(handler.getParameter().getNameAsString())) {
      return false;
    }
    for (Node around = thrower; !Nodes.same(around, handler); around = Nodes.parent(around)) {
      if (around instanceof LambdaExpr || around instanceof BodyDeclaration) {
        return false;
      }
    }
    return true;
  }
}
