package io.github.witnesskit.source.c;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.c.CConstruct.CBranch;
import io.github.witnesskit.source.c.CConstruct.CStatement;
import io.github.witnesskit.source.c.CVariable.Storage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The labels of a preprocessed text, and the declarations that a jump to one passes over. */
final class CJumps {
  /** A label, and the latest variable that is alive there. */
  private record Label(CStatement statement, @Nullable CVariable latest) {}

  private record Life(CVariable variable, int end) {}

  private final CTokens tokens;
  private final Outline outline;

  /** By the function's name and the label's. */
  private final Map<List<String>, List<Label>> named = new HashMap<>();

  /** By the offset of their switch. */
  private final Map<Integer, List<Label>> cases = new HashMap<>();

  CJumps(CTokens tokens, Outline outline, CVariables variables) {
    this.tokens = tokens;
    this.outline = outline;
    Deque<Life> alive = new ArrayDeque<>();
    for (Construct.Statement each : outline.statements().all()) {
      CStatement statement = (CStatement) each;
      while (!alive.isEmpty() && alive.element().end <= statement.start) {
        alive.pop();
      }
      if (isLabel(statement)) {
        add(new Label(statement, alive.isEmpty() ? null : alive.element().variable));
      } else if (statement.form == Construct.Statement.Form.DECLARATION) {
        for (CVariable variable : variables.all.subMap(statement.start, statement.end).values()) {
          if (variable.storage == Storage.AUTOMATIC && statement.equals(variable.statement)) {
            alive.push(new Life(variable, endOfScope(statement)));
          }
        }
      }
    }
  }

  boolean isLabel(CStatement statement) {
    return statement.isIdle && tokens.is(tokens.indexAt(statement.end) - 1, ":");
  }

  /** The labels of the switch at an offset. */
  List<CStatement> cases(int offset) {
    return cases.getOrDefault(offset, List.of()).stream().map(Label::statement).toList();
  }

  /** A variable into whose life a goto or switch can jump, so that it has no value. */
  @Nullable CVariable passedOver(CStatement jump) {
    String target = tokens.text(tokens.indexAt(jump.start) + 1);
    for (Label label :
        jump.form == Construct.Statement.Form.GOTO
            ? named.getOrDefault(key(jump, target), List.of())
            : cases.getOrDefault(jump.start, List.of())) {
      CVariable latest = label.latest;
      if (latest != null
          && latest.statement != null
          && (jump.start < latest.end || jump.start >= endOfScope(latest.statement))) {
        return latest;
      }
    }
    return null;
  }

  private void add(Label label) {
    String word = tokens.text(tokens.indexAt(label.statement.start));
    if (CKeywords.isName(word)) {
      named.computeIfAbsent(key(label.statement, word), key -> new ArrayList<>(1)).add(label);
      return;
    }
    outline.branches().around(label.statement.start).stream()
        .filter(Construct.Branch::isSwitch)
        .findFirst()
        .ifPresent(
            own ->
                cases.computeIfAbsent(((CBranch) own).start, key -> new ArrayList<>()).add(label));
  }

  private static List<String> key(CStatement statement, String label) {
    return List.of(statement.home.function().orElse(""), label);
  }

  /** The end of the statement or function around a declaration. */
  private int endOfScope(CStatement declaration) {
    for (Construct.Statement statement : outline.statements().around(declaration.start)) {
      if (!statement.equals(declaration)) {
        return ((CStatement) statement).end;
      }
    }
    return outline
        .functions()
        .innermost(declaration.start)
        .map(f -> ((CConstruct) f).end)
        .orElse(0);
  }
}
