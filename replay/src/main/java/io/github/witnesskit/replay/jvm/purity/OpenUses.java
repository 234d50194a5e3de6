package io.github.witnesskit.replay.jvm.purity;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.UnionTypeTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import io.github.witnesskit.replay.jvm.child.Hooks;
import io.github.witnesskit.replay.jvm.compile.Javac;
import io.github.witnesskit.replay.jvm.compile.TreeShapes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** Finds in each class of a program the first use of what the {@link ClosedList} does not name. */
public final class OpenUses extends TreePathScanner<@Nullable Void, @Nullable Void> {
  /** An interface or a record can declare these, and leave their code to the JDK. */
  private static final Set<String> OF_EVERY_OBJECT = Set.of("equals", "hashCode", "toString");

  /** Of their methods, only those of every object can be open and implement an interface. */
  private static final Set<String> ROOTS =
      Set.of("java.lang.Object", "java.lang.Enum", "java.lang.Record");

  /** The JVM throws no subclass of these when it runs short of something. */
  private static final Set<String> CATCHABLE =
      Set.of("java.lang.Exception", "java.lang.AssertionError");

  /** What javac calls the class that declares {@code length} and {@code clone()}. */
  private static final String ARRAY = "Array";

  private final Predicate<TreePath> counts;
  private final Trees trees;
  private final Elements elements;

  /** The classes of the program, and its methods that have a body in a class. */
  private final Set<Element> written = new HashSet<>();

  private final Map<String, String> uses = new HashMap<>();
  private String className = "";

  private OpenUses(Javac javac, Predicate<TreePath> counts) {
    this.counts = counts;
    trees = javac.trees();
    elements = javac.elements();
  }

  /** By the binary name of a class, words for such a use. The compilation must have its types. */
  public static Map<String, String> in(Javac javac) {
    return in(javac, code -> true);
  }

  /** The same for some of the code only. */
  public static Map<String, String> in(Javac javac, Predicate<TreePath> counts) {
    OpenUses scanner = new OpenUses(javac, counts);
    for (CompilationUnitTree unit : javac.units()) {
      scanner.new Declarations().scan(unit, null);
    }
    for (CompilationUnitTree unit : javac.units()) {
      for (Tree type : unit.getTypeDecls()) {
        scanner.scan(new TreePath(new TreePath(unit), type), null);
      }
    }
    return scanner.uses;
  }

  @Override
  public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
    if (tree == null || tree instanceof AnnotationTree) {
      return null;
    }
    switch (tree.getKind()) {
      case IDENTIFIER, MEMBER_SELECT, MEMBER_REFERENCE, NEW_CLASS -> checkName(elementOf(tree));
      case ANNOTATION_TYPE -> {}
      default -> {
        String kind = tree.getKind().name();
        if (!ClosedList.hasSyntax(kind)) {
          open("the syntax '" + kind.toLowerCase(Locale.ROOT).replace('_', ' ') + "'");
        }
      }
    }
    return super.scan(tree, null);
  }

  @Override
  public @Nullable Void visitClass(ClassTree tree, @Nullable Void unused) {
    String outer = className;
    TypeElement type = (TypeElement) trees.getElement(getCurrentPath());
    className = elements.getBinaryName(type).toString();

    // In "class A extends ArrayList<A> implements B", any method of the list may implement B's.
    if (type.getKind().isClass() && !type.getInterfaces().isEmpty()) {
      for (TypeElement above : lineage(type.asType())) {
        if (!written.contains(above) && !ROOTS.contains(nameOf(above))) {
          open("an interface that " + nameOf(above) + " may implement");
        }
      }
    }
    super.visitClass(tree, null);
    className = outer;
    return null;
  }

  @Override
  public @Nullable Void visitMethod(MethodTree tree, @Nullable Void unused) {
    if (tree.getName().contentEquals("finalize") && tree.getParameters().isEmpty()) {
      open("a finalizer");
    } else if (tree.getModifiers().getFlags().contains(Modifier.NATIVE)) {
      open("a native method");
    }
    return super.visitMethod(tree, null);
  }

  @Override
  public @Nullable Void visitTry(TryTree tree, @Nullable Void unused) {
    if (tree.getFinallyBlock() != null || !tree.getResources().isEmpty()) {
      open("a finally or a resource that would see a StackOverflowError");
    }
    return super.visitTry(tree, null);
  }

  @Override
  public @Nullable Void visitCatch(CatchTree tree, @Nullable Void unused) {
    Tree declared = tree.getParameter().getType();
    List<? extends Tree> types =
        declared instanceof UnionTypeTree union ? union.getTypeAlternatives() : List.of(declared);
    for (Tree type : types) {
      if (lineage(typeOf(type)).stream().map(OpenUses::nameOf).noneMatch(CATCHABLE::contains)) {
        open("a handler of " + type);
      }
    }
    return super.visitCatch(tree, null);
  }

  @Override
  public @Nullable Void visitBinary(BinaryTree tree, @Nullable Void unused) {
    ExpressionTree left = tree.getLeftOperand();
    ExpressionTree right = tree.getRightOperand();
    switch (tree.getKind()) {
      case PLUS -> checkPlus(left, right);
      case EQUAL_TO, NOT_EQUAL_TO -> {
        if (!hasFixedIdentity(left) && !hasFixedIdentity(right)) {
          open("the identity of a " + typeOf(left));
        }
      }
      default -> {}
    }
    return super.visitBinary(tree, null);
  }

  @Override
  public @Nullable Void visitCompoundAssignment(
      CompoundAssignmentTree tree, @Nullable Void unused) {
    checkPlus(tree.getVariable(), tree.getExpression());
    return super.visitCompoundAssignment(tree, null);
  }

  private void checkName(@Nullable Element named) {
    if (named == null) {
      open("a name that the compiler does not explain");
    } else if (named instanceof ExecutableElement || named.getKind().isField()) {
      checkMember(named, (TypeElement) Objects.requireNonNull(named.getEnclosingElement()));
    }
  }

  private void checkMember(Element member, TypeElement owner) {
    boolean isConstructor = member.getKind() == ElementKind.CONSTRUCTOR;
    String name = isConstructor ? "new" : member.getSimpleName().toString();
    if (!isClosed(member, owner, name)) {
      open(isConstructor ? nameOf(owner) : nameOf(owner) + "." + name);
    }
  }

  private boolean isClosed(Element member, TypeElement owner, String name) {
    if (written.contains(owner)) {
      boolean mayBeInherited =
          member instanceof ExecutableElement && OF_EVERY_OBJECT.contains(name);
      return !mayBeInherited || written.contains(member);
    }
    String ownerName = nameOf(owner);
    if (ownerName.equals(ARRAY) || ownerName.equals(Hooks.class.getName())) {
      return true;
    }
    if (member instanceof VariableElement field) {
      // To javac, "String.class" is a field.
      boolean isConstant = field.getConstantValue() != null || name.equals("class");
      return isConstant || ClosedList.hasMember(ownerName, name, "");
    }
    StringJoiner parameters = new StringJoiner(",", "(", ")");
    for (VariableElement parameter : ((ExecutableElement) member).getParameters()) {
      parameters.add(parameter.asType().toString());
    }
    return ClosedList.hasMember(ownerName, name, parameters.toString());
  }

  /** If one operand is a String, both become text. */
  private void checkPlus(ExpressionTree left, ExpressionTree right) {
    List<TypeMirror> types = List.of(typeOf(left), typeOf(right));
    if (types.stream().noneMatch(type -> nameOf(type).equals("java.lang.String"))) {
      return;
    }
    for (TypeMirror type : types) {
      if (type.getKind() != TypeKind.NULL && !ClosedList.hasTextOf(nameOf(type))) {
        open("the text of a " + type);
      }
    }
  }

  /** Boxes, Strings and lambdas may be shared or not. An object of the program's class is not. */
  private boolean hasFixedIdentity(ExpressionTree operand) {
    TypeKind kind = typeOf(operand).getKind();
    if (kind.isPrimitive() || kind == TypeKind.NULL) {
      return true;
    }
    // The declaration counts, as the JVM does not check that a List<Node> holds nodes.
    Element named = elementOf(TreeShapes.bare(operand));
    if (named == null) {
      return false;
    }
    TypeMirror declared =
        named instanceof ExecutableElement method ? method.getReturnType() : named.asType();
    return declared instanceof DeclaredType type
        && type.getKind() == TypeKind.DECLARED
        && type.asElement().getKind().isClass()
        && written.contains(type.asElement());
  }

  private void open(String use) {
    if (counts.test(getCurrentPath())) {
      uses.putIfAbsent(className, use);
    }
  }

  private @Nullable Element elementOf(Tree tree) {
    return trees.getElement(new TreePath(getCurrentPath(), tree));
  }

  private TypeMirror typeOf(Tree tree) {
    return trees.getTypeMirror(new TreePath(getCurrentPath(), tree));
  }

  /** A class and its superclasses. */
  private static List<TypeElement> lineage(TypeMirror type) {
    List<TypeElement> classes = new ArrayList<>();
    TypeMirror next = type;
    while (next instanceof DeclaredType declared) {
      TypeElement element = (TypeElement) declared.asElement();
      classes.add(element);
      next = element.getSuperclass();
    }
    return classes;
  }

  /** A class of the program without a package could be called String, too. */
  private static String nameOf(TypeMirror type) {
    if (type instanceof DeclaredType declared) {
      String name = nameOf((TypeElement) declared.asElement());
      return name.contains(".") ? name : "class " + name;
    }
    return type.getKind().name().toLowerCase(Locale.ROOT);
  }

  private static String nameOf(TypeElement type) {
    return type.getQualifiedName().toString();
  }

  /** Fills in what the program has written. */
  private final class Declarations extends TreePathScanner<@Nullable Void, @Nullable Void> {
    @Override
    public @Nullable Void visitClass(ClassTree tree, @Nullable Void unused) {
      written.add(trees.getElement(getCurrentPath()));
      return super.visitClass(tree, null);
    }

    @Override
    public @Nullable Void visitMethod(MethodTree tree, @Nullable Void unused) {
      if (tree.getBody() != null) {
        written.add(trees.getElement(getCurrentPath()));
      }
      return super.visitMethod(tree, null);
    }
  }
}
