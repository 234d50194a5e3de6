package io.github.witnesskit.source.java;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.stmt.ForStmt;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Range;
import java.util.Optional;

/** A {@code for}, for-each, {@code while} or {@code do}. */
final class JavaLoop extends JavaConstruct implements Construct.Loop {
  JavaLoop(JavaOrigin origin, Range range) {
    super(origin, range);
  }

  /** Only a plain {@code for} has variables at its test that it lacks at its start. */
  @Override
  Optional<Node> viewpoint() {
    return node()
        .map(
            node ->
                node instanceof ForStmt loop
                    ? loop.getCompare().map(Node.class::cast).orElse(loop.getBody())
                    : node);
  }
}
