package io.github.witnesskit.graphml;

import io.github.witnesskit.Context;
import io.github.witnesskit.Location;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The spelling of Java's files and scopes, which wit4java matches against each other. */
final class JavaNames {
  /** Ours and SWAT's, {@code java::Lp/Main;.f(I)V}, and JBMC's, {@code java::p.Main.f:(I)V}. */
  private static final Pattern SCOPE =
      Pattern.compile("java::(?:L([^;(]++);(?:\\.(\\S++))?(?: in .*+)?|([^:]+)\\.([^.:]++):(.*+))");

  private JavaNames() {}

  /** wit4java cuts the path at its first ".java", so a directory must not hold that. */
  static String originFile(Location at) {
    String path = at.context().relativeFile().orElse(at.file());
    int slash = path.lastIndexOf('/');
    return path.lastIndexOf(".java", slash) < 0 ? path : path.substring(slash + 1);
  }

  /** wit4java drops a value unless its scope holds the file's stem, even for a second class. */
  static String scope(Location at) {
    String path = originFile(at);
    String fileName = path.substring(path.lastIndexOf('/') + 1);
    String stem =
        fileName.endsWith(".java") ? fileName.substring(0, fileName.length() - 5) : fileName;
    Context context = at.context();
    String scope =
        "java::L"
            + context.className().orElse(stem).replace('.', '/')
            + ";"
            + context
                .function()
                .map(name -> "." + name + context.descriptor().orElse(""))
                .orElse("");
    return scope.contains(stem) ? scope : scope + " in " + fileName;
  }

  /** The context of an edge, with the class and method that its scope names. */
  static Context context(String originFile, int line, Optional<String> callee, String scope) {
    Matcher parts = SCOPE.matcher(scope);
    String className = null;
    String method = null;
    if (parts.matches()) {
      boolean jbmc = parts.group(1) == null;
      className = parts.group(jbmc ? 3 : 1).replace('/', '.');
      method = jbmc ? parts.group(4) + parts.group(5) : parts.group(2);
    }
    return Context.NONE
        .startingAt(originFile, line)
        .calling(callee.orElse(null))
        .inClass(className)
        .inFunction(method);
  }
}
