package io.github.witnesskit.replay.jvm.build;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import io.github.witnesskit.replay.jvm.compile.Javac;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/**
 * The methods, constructors and fields that a program's names stand for, in the order of the text.
 * A probe changes an expression's form, and so might let a call such as {@code list.remove(f())}
 * choose another overload.
 */
final class Bindings extends TreePathScanner<@Nullable Void, @Nullable Void> {
  private final Trees trees;
  private final List<String> members = new ArrayList<>();

  /** Reads the first files of a compilation that has its types. */
  Bindings(Javac javac, int files) {
    trees = javac.trees();
    javac.units().subList(0, files).forEach(unit -> scan(unit, null));
  }

  /** Whether a copy has all of them in their order, with those of its probes in between. */
  boolean areKeptBy(Bindings copy) {
    int found = 0;
    for (String member : copy.members) {
      if (found < members.size() && members.get(found).equals(member)) {
        found++;
      }
    }
    return found == members.size();
  }

  @Override
  public @Nullable Void visitIdentifier(IdentifierTree tree, @Nullable Void unused) {
    return note();
  }

  @Override
  public @Nullable Void visitMemberSelect(MemberSelectTree tree, @Nullable Void unused) {
    super.visitMemberSelect(tree, null);
    return note();
  }

  @Override
  public @Nullable Void visitMemberReference(MemberReferenceTree tree, @Nullable Void unused) {
    super.visitMemberReference(tree, null);
    return note();
  }

  @Override
  public @Nullable Void visitNewClass(NewClassTree tree, @Nullable Void unused) {
    super.visitNewClass(tree, null);
    return note();
  }

  private @Nullable Void note() {
    Element element = trees.getElement(getCurrentPath());
    if (element instanceof ExecutableElement || element instanceof VariableElement) {
      members.add(element.getKind() + " " + element);
    }
    return null;
  }
}
