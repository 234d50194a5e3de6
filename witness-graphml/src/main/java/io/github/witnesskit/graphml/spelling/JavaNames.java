package io.github.witnesskit.graphml.spelling;

import io.github.witnesskit.Location;
import io.github.witnesskit.format.Context;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The spelling of Java's files and scopes, which wit4java matches against each other. */
public final class JavaNames {
  /** Ours and SWAT's, {@code java::Lp/Main;.f(I)V}, and JBMC's, {@code java::p.Main.f:(I)V}. */
  private static final Pattern SCOPE =
      Pattern.compile(
          "java::(?:L(?<class>[^;(]++);(?:\\.(?<method>\\S++))?(?: in .*+)?"
              + "|(?<jbmcClass>[^:]+)\\.(?<jbmcMethod>[^.:]++):(?<jbmcDescriptor>.*+))");

  private JavaNames() {}

  /** wit4java cuts the path at its first ".java", so a directory must not hold that. */
  public static String originFile(Location at) {
    String path = at.context().relativeFile().orElse(at.file());
    int slash = path.lastIndexOf('/');
    return path.lastIndexOf(".java", slash) < 0 ? path : path.substring(slash + 1);
  }

  /**
   * The scope of a value, such as {@code java::Lp/Main;.f(I)V}. wit4java drops a value unless its
   * scope holds the file's stem, so a second class gets {@code java::LHelper;.f(I)V in Main.java}.
   */
  public static String scope(Location at) {
    String path = originFile(at);
    String fileName = path.substring(path.lastIndexOf('/') + 1);
    String stem = fileName;
    if (fileName.endsWith(".java")) {
      stem = fileName.substring(0, fileName.length() - ".java".length());
    }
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
  public static Context context(
      String originFile, int line, Optional<String> callee, String scope) {
    Matcher parts = SCOPE.matcher(scope);
    String className = null;
    String method = null;
    if (parts.matches()) {
      if (parts.group("class") != null) {
        className = parts.group("class").replace('/', '.');
        method = parts.group("method");
      } else {
        className = parts.group("jbmcClass").replace('/', '.');
        method = parts.group("jbmcMethod") + parts.group("jbmcDescriptor");
      }
    }
    return Context.NONE
        .startingAt(originFile, line)
        .calling(callee.orElse(null))
        .inClass(className)
        .inFunction(method);
  }
}
