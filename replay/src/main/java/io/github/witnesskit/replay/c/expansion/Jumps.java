package io.github.witnesskit.replay.c.expansion;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.c.lex.CKeywords;
import io.github.witnesskit.source.c.read.CConstruct;
import io.github.witnesskit.source.c.read.Tokens;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The labels of a preprocessed text, and the declarations that a jump to one passes over. */
final class Jumps {
  /** A label, and the latest variable that is alive there. */
  private record Label(Construct.Statement statement, @Nullable Variable latest) {}

  private record LabelName(String function, String label) {}

  private record Life(Variable variable, int end) {}

  private final Tokens tokens;
  private final Outline outline;

  private final Map<LabelName, List<Label>> named = new HashMap<>();

  /** By the offset of their switch. */
  private final Map<Integer, List<Label>> cases = new HashMap<>();

  Jumps(Tokens tokens, Outline outline, Variables variables) {
    this.tokens = tokens;
    this.outline = outline;
    Deque<Life> alive = new ArrayDeque<>();
    for (Construct.Statement statement : outline.statements().all()) {
      while (!alive.isEmpty() && alive.element().end <= statement.startOffset()) {
        alive.pop();
      }
      if (isLabel(statement)) {
        add(new Label(statement, alive.isEmpty() ? null : alive.element().variable));
      } else if (statement.form() == Form.DECLARATION) {
        for (Variable variable : variables.automaticOf(statement)) {
          alive.push(new Life(variable, endOfScope(statement)));
        }
      }
    }
  }

  boolean isLabel(Construct.Statement statement) {
    return CConstruct.isIdle(statement)
        && tokens.is(tokens.indexAt(statement.endOffset()) - 1, ":");
  }

  /** The labels of the switch at an offset. */
  List<Construct.Statement> cases(int offset) {
    return cases.getOrDefault(offset, List.of()).stream().map(Label::statement).toList();
  }

  /**
   * Whether a goto or switch can jump into the life of a variable: {@code goto L; int x = 1; L:}
   */
  boolean passesOverDeclaration(Construct.Statement jump) {
    for (Label label : targets(jump)) {
      Variable latest = label.latest;
      if (latest == null || latest.statement == null) {
        continue;
      }
      int from = jump.startOffset();
      if (from < latest.end || from >= endOfScope(latest.statement)) {
        return true;
      }
    }
    return false;
  }

  private List<Label> targets(Construct.Statement jump) {
    if (jump.form() != Form.GOTO) {
      return cases.getOrDefault(jump.startOffset(), List.of());
    }
    String label = tokens.text(tokens.indexAt(jump.startOffset()) + 1);
    return named.getOrDefault(key(jump, label), List.of());
  }

  private void add(Label label) {
    String word = tokens.text(tokens.indexAt(label.statement.startOffset()));
    if (CKeywords.isName(word)) {
      named.computeIfAbsent(key(label.statement, word), key -> new ArrayList<>(1)).add(label);
      return;
    }
    outline
        .branches()
        .innermost(label.statement.startOffset(), Construct.Branch::isSwitch)
        .ifPresent(
            own -> cases.computeIfAbsent(own.startOffset(), key -> new ArrayList<>()).add(label));
  }

  private static LabelName key(Construct.Statement statement, String label) {
    return new LabelName(statement.scope().function().orElse(""), label);
  }

  private int endOfScope(Construct.Statement declaration) {
    return scopeOf(declaration).map(Construct::endOffset).orElse(0);
  }

  /** The statement or function around a declaration. */
  Optional<? extends Construct> scopeOf(Construct.Statement declaration) {
    for (Construct.Statement statement : outline.statements().around(declaration.startOffset())) {
      if (!statement.equals(declaration)) {
        return Optional.of(statement);
      }
    }
    return outline.functions().innermost(declaration.startOffset());
  }
}
