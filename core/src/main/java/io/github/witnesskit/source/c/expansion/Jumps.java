package io.github.witnesskit.source.c.expansion;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.c.CKeywords;
import io.github.witnesskit.source.c.expansion.Variable.Storage;
import io.github.witnesskit.source.c.read.CConstruct;
import io.github.witnesskit.source.c.read.Tokens;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The labels of a preprocessed text, and the declarations that a jump to one passes over. */
final class Jumps {
  /** A label, and the latest variable that is alive there. */
  private record Label(Construct.Statement statement, @Nullable Variable latest) {}

  private record Life(Variable variable, int end) {}

  private final Tokens tokens;
  private final Outline outline;

  /** By the function's name and the label's. */
  private final Map<List<String>, List<Label>> named = new HashMap<>();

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
      } else if (statement.form() == Construct.Statement.Form.DECLARATION) {
        for (Variable variable :
            variables.all.subMap(statement.startOffset(), statement.endOffset()).values()) {
          if (variable.storage == Storage.AUTOMATIC && statement.equals(variable.statement)) {
            alive.push(new Life(variable, endOfScope(statement)));
          }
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

  /** A variable into whose life a goto or switch can jump, so that it has no value. */
  @Nullable Variable passedOver(Construct.Statement jump) {
    String target = tokens.text(tokens.indexAt(jump.startOffset()) + 1);
    for (Label label :
        jump.form() == Construct.Statement.Form.GOTO
            ? named.getOrDefault(key(jump, target), List.of())
            : cases.getOrDefault(jump.startOffset(), List.of())) {
      Variable latest = label.latest;
      if (latest != null
          && latest.statement != null
          && (jump.startOffset() < latest.end
              || jump.startOffset() >= endOfScope(latest.statement))) {
        return latest;
      }
    }
    return null;
  }

  private void add(Label label) {
    String word = tokens.text(tokens.indexAt(label.statement.startOffset()));
    if (CKeywords.isName(word)) {
      named.computeIfAbsent(key(label.statement, word), key -> new ArrayList<>(1)).add(label);
      return;
    }
    outline.branches().around(label.statement.startOffset()).stream()
        .filter(Construct.Branch::isSwitch)
        .findFirst()
        .ifPresent(
            own -> cases.computeIfAbsent(own.startOffset(), key -> new ArrayList<>()).add(label));
  }

  private static List<String> key(Construct.Statement statement, String label) {
    return List.of(statement.scope().function().orElse(""), label);
  }

  /** The end of the statement or function around a declaration. */
  private int endOfScope(Construct.Statement declaration) {
    for (Construct.Statement statement : outline.statements().around(declaration.startOffset())) {
      if (!statement.equals(declaration)) {
        return statement.endOffset();
      }
    }
    return outline
        .functions()
        .innermost(declaration.startOffset())
        .map(f -> f.endOffset())
        .orElse(0);
  }
}
