package io.github.witnesskit.source.java;

import static java.util.Objects.requireNonNull;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.stmt.ThrowStmt;
import io.github.witnesskit.CallSite;
import io.github.witnesskit.InputException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Narrows the code on a frame's line to that which can have led to a throwable. */
final class FrameSuspects {
  private final JavaFile file;
  private final CallSite frame;
  private final List<Suspect> suspects;
  private final boolean mayBeGenerated;

  FrameSuspects(JavaFile file, CallSite frame) throws InputException {
    this.file = file;
    this.frame = frame;
    List<Suspect> all = Suspect.on(frame.line(), file.contents().outline(), file.tree());
    if (frame instanceof CallSite.InClass in) {
      List<Suspect> own = JvmMethod.narrow(all, suspect -> suspect.statement().method(), in);
      Set<Suspect> kept = Collections.newSetFromMap(new IdentityHashMap<>());
      kept.addAll(own);
      suspects = all.stream().filter(s -> kept.contains(s) || mayBeItsReference(s)).toList();
      mayBeGenerated = file.contents().startsType(in.line());
    } else {
      suspects = all;
      mayBeGenerated = false;
    }
  }

  /**
   * The suspects that remain. Empty if the frame is in a method that javac generated, such as an
   * enum's {@code valueOf}, which has no source.
   *
   * @param thrown the throwable's binary name, or "" if that is unknown
   * @param callee the frame that this one called, if it is not the innermost
   */
  Optional<List<Suspect>> narrow(String thrown, @Nullable CallSite callee) {
    if (!mayBeGenerated && suspects.stream().map(Suspect::target).distinct().count() < 2) {
      return Optional.of(suspects);
    }
    IdentityHashMap<Suspect, Hazards> hazards = new IdentityHashMap<>();
    for (Suspect suspect : suspects) {
      hazards.put(suspect, file.task().resolver().hazardsOf(suspect.nodes()));
    }
    List<Suspect> found = those(s -> fits(s, requireNonNull(hazards.get(s)), thrown, callee));
    if (found.isEmpty() && !Jdk.isErrorOfTheJvm(thrown)) {
      // The frames or the throwable's name are incomplete.
      found = those(s -> isThrow(s) || !requireNonNull(hazards.get(s)).isInert());
    }
    if (found.isEmpty() && mayBeGenerated) {
      return Optional.empty();
    }
    return Optional.of(found.isEmpty() ? suspects : found);
  }

  /** The expressions of a suspect that can create a throwable of this class. */
  static List<Node> creations(Suspect suspect, String thrown) {
    // A local class is called Main$1Name, and an anonymous one Main$1.
    String name = JvmMethod.withoutNumbers(thrown).replace('$', '.');
    return suspect.nodes().stream()
        .filter(
            node ->
                node instanceof ObjectCreationExpr creation
                    && (creation.getAnonymousClassBody().isPresent()
                        ? name.endsWith(".")
                        : ("." + name)
                            .endsWith(
                                "."
                                    + JvmMethod.withoutNumbers(creation.getType().getNameAsString())
                                        .replace('$', '.'))))
        .toList();
  }

  private boolean fits(Suspect suspect, Hazards hazards, String thrown, @Nullable CallSite callee) {
    if (mayBeItsReference(suspect)) {
      return true;
    }
    boolean here =
        !thrown.isEmpty()
            && (hazards.mayRaise(thrown)
                || rethrows(suspect)
                || !creations(suspect, thrown).isEmpty());
    if (callee == null) {
      return here;
    }
    if (!(callee instanceof CallSite.InClass called)) {
      return hazards.mayCall();
    }
    String method = JvmMethod.nameIn(called);
    if (method.equals("<clinit>") || method.contains("$")) {
      return true;
    }
    // A tool may list the throwable's constructor, or its own code that threw for an instruction.
    if (called.className().equals(thrown) || called.className().startsWith(JavaSites.SWAT)) {
      return here || hazards.mayCall();
    }
    if (!method.isEmpty()) {
      return hazards.mayCall(method);
    }
    return called.className().equals(VerifierCalls.CLASS)
        ? hazards.mayCallVerifierOrElse()
        : hazards.mayCall();
  }

  /** javac turns some method references, such as {@code int[]::new}, into lambdas. */
  private boolean mayBeItsReference(Suspect suspect) {
    return frame instanceof CallSite.InClass in
        && in.method().map(name -> name.startsWith("lambda$")).orElse(true)
        && suspect.nodes().stream().anyMatch(MethodReferenceExpr.class::isInstance);
  }

  private static boolean isThrow(Suspect suspect) {
    return suspect.nodes().get(0) instanceof ThrowStmt;
  }

  /** A tool that has no stack trace names the line of the {@code throw}. */
  static boolean rethrows(Suspect suspect) {
    return suspect.nodes().get(0) instanceof ThrowStmt statement
        && !KnownValues.bare(statement.getExpression()).isObjectCreationExpr();
  }

  private List<Suspect> those(Predicate<Suspect> test) {
    return suspects.stream().filter(test).toList();
  }
}
