package io.github.witnesskit.replay.jvm.copy;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import io.github.witnesskit.replay.run.Script.Check;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the patches of one source, in terms of the compiler's trees. */
public final class Patches {
  private final CompilationUnitTree unit;
  private final SourcePositions positions;
  private final List<Patch> list = new ArrayList<>();
  private @Nullable Check owner;

  public Patches(CompilationUnitTree unit, SourcePositions positions) {
    this.unit = unit;
    this.positions = positions;
  }

  public List<Patch> list() {
    return list;
  }

  /** Names the owner of the patches that follow. */
  public void ownedBy(Check check) {
    owner = check;
  }

  public int start(Tree tree) {
    return (int) positions.getStartPosition(unit, tree);
  }

  /** Negative for a tree that the compiler has made up. */
  public int end(Tree tree) {
    return (int) positions.getEndPosition(unit, tree);
  }

  public void wrap(Tree tree, Patch.Tier tier, String before, String after) {
    wrap(start(tree), end(tree), tier, before, after);
  }

  public void wrap(int start, int end, Patch.Tier tier, String before, String after) {
    list.add(new Patch(start, true, end - start, tier, 0, before, owner));
    list.add(new Patch(end, false, end - start, tier, 0, after, owner));
  }

  /** Replaces what a statement has between its expressions: keywords, punctuation and comments. */
  public void replace(int start, int end, String text) {
    list.add(new Patch(start, true, 0, Patch.Tier.REWRITE, end - start, text, owner));
  }
}
