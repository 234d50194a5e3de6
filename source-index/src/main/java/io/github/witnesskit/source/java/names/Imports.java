package io.github.witnesskit.source.java.names;

import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.ImportDeclaration;
import com.github.javaparser.ast.Node;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.java.syntax.JavaFile;
import io.github.witnesskit.source.java.syntax.JavaFiles;
import io.github.witnesskit.source.java.syntax.SyntaxTree;
import io.github.witnesskit.source.java.syntax.Verifier;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the names that a whole file sees: its imports, its package, and {@code java.lang}. */
final class Imports {
  /** How an import is written. One by name hides what a wildcard brings. */
  private enum Style {
    /** {@code import java.util.List;} */
    BY_NAME,
    /** {@code import java.util.*;} or {@code import module java.base;} */
    WILDCARD;

    static Style of(ImportDeclaration line) {
      return line.isAsterisk() || line.isModule() ? WILDCARD : BY_NAME;
    }
  }

  private final JavaFiles files;
  private final Members members;
  private @Nullable Set<String> packages;

  Imports(JavaFiles files, Members members) {
    this.files = files;
    this.members = members;
  }

  Binding find(CompilationUnit unit, Namespace space, String name) {
    Binding found = imported(unit, space, name, Style.BY_NAME);
    if (space != Namespace.TYPE) {
      return found.or(() -> imported(unit, space, name, Style.WILDCARD));
    }
    List<Node> own = Members.declared(unit, space, name);
    if (!own.isEmpty()) {
      return Binding.of(own.get(0));
    }
    // A name that two wildcards import does not compile, so the one that is known is certain.
    return found
        .or(() -> topLevel(SyntaxTree.of(unit).packageName(), name))
        .or(() -> topLevel("java.lang", name))
        .or(() -> imported(unit, space, name, Style.WILDCARD));
  }

  private Binding imported(CompilationUnit unit, Namespace space, String name, Style style) {
    // Several classes can add overloads of one method. Of a variable or type, the first is the one.
    boolean mayOverload = space == Namespace.METHOD;
    Binding found = Binding.NONE;
    boolean allKnown = true;
    for (ImportDeclaration line : unit.getImports()) {
      if (Style.of(line) != style) {
        continue;
      }
      Binding next = imported(line, space, name);
      allKnown &= next.certain();
      if (!next.exists()) {
        continue;
      }
      if (!found.exists()) {
        found = next;
      } else if (mayOverload) {
        found = found.certainIf(found.isSameAs(next));
      }
    }
    if (found.exists() && !mayOverload) {
      return found;
    }
    return found.certainIf(allKnown);
  }

  private Binding imported(ImportDeclaration line, Namespace space, String name) {
    String path = line.getNameAsString();
    if (!line.isStatic() && space != Namespace.TYPE) {
      return Binding.NONE;
    }
    if (line.isModule()) {
      return Binding.UNKNOWN;
    }
    if (line.isAsterisk()) {
      // "import java.util.*;" opens a package, and "import java.util.Map.*;" a class.
      if (!line.isStatic() && packages().contains(path)) {
        return topLevel(path, name);
      }
      return members.find(qualified(path), space, name);
    }
    if (!line.getName().getIdentifier().equals(name)) {
      return Binding.NONE;
    }
    if (line.isStatic()) {
      String owner = path.substring(0, Math.max(path.lastIndexOf('.'), 0));
      return members.find(qualified(owner), space, name);
    }
    Binding type = qualified(path);
    return type.exists() ? type : Binding.OPAQUE;
  }

  /** The type of a full name, such as {@code java.util.Map.Entry}. */
  Binding qualified(String name) {
    if (name.equals(Verifier.CLASS)) {
      return Binding.VERIFIER;
    }
    Binding type = Binding.NONE;
    String packageName = "";
    for (String part : name.split("\\.", -1)) {
      if (type.exists()) {
        type = members.find(type, Namespace.TYPE, part);
        if (!type.exists()) {
          break;
        }
      } else if (packageName.isEmpty()) {
        packageName = part;
      } else {
        type = topLevel(packageName, part);
        packageName += "." + part;
      }
    }
    return type.exists() ? type : Binding.UNKNOWN;
  }

  /** Whether a package of the task or the JDK starts with a name. */
  boolean startsPackage(String name) {
    return packages().stream().anyMatch(known -> (known + ".").startsWith(name + "."));
  }

  private Binding topLevel(String packageName, String name) {
    String full = packageName.isEmpty() ? name : packageName + "." + name;
    if (full.equals(Verifier.CLASS)) {
      return Binding.VERIFIER;
    }
    for (JavaFile file : files.declaring(full, Optional.empty())) {
      try {
        List<Node> declared = Members.declared(file.tree().unit(), Namespace.TYPE, name);
        if (!declared.isEmpty()) {
          return Binding.of(declared.get(0));
        }
      } catch (SourceException unparsed) {
        return Binding.OPAQUE;
      }
    }
    return Jdk.publicType(full);
  }

  private Set<String> packages() {
    if (packages == null) {
      packages = new HashSet<>(Jdk.packages().toList());
      packages.add(Verifier.PACKAGE);
      for (SourceFile source : files.sources().files()) {
        packages.add(files.file(source).packageName());
      }
    }
    return packages;
  }
}
