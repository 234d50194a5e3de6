package io.github.witnesskit.replay.jvm;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.source.JavaCall;
import io.github.witnesskit.source.JavaOutline;
import io.github.witnesskit.source.JavaSources;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceText;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the variables that get an input through a method such as {@code boolean next() { return
 * Verifier.nondetBoolean(); }}, for which JBMC gives no other value. Methods are known only by
 * name. That suffices for an upgrade, which writes nothing but what a real run did.
 */
public final class JavaWrappers {
  private static final int REACH = 40;
  private static final Pattern BEFORE = Pattern.compile("\\{\\s*+return\\s++\\z");
  private static final Pattern AFTER = Pattern.compile("\\)\\s*+;");
  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "(?<![\\w$])([\\w$]++)\\s*+=\\s*+(?:[\\w$]++\\.){0,9}+([\\w$]++)\\(\\)\\s*+;");

  private final JavaSources sources;
  private final Map<String, Set<String>> assignedByLine = new HashMap<>();
  private @Nullable Set<String> wrappers;

  public JavaWrappers(JavaSources sources) {
    this.sources = sources;
  }

  /** Whether an existing line gives a variable the result of such a method. */
  public boolean assigns(Location line, String variable) throws InputException {
    String key = line.line() + ":" + line.file();
    Set<String> assigned = assignedByLine.get(key);
    if (assigned == null) {
      assigned = new HashSet<>();
      SourceText text = sources.sources().fileOf(line).orElseThrow().text();
      Matcher assignment =
          ASSIGNMENT
              .matcher(text.content())
              .region(text.lineStart(line.line()), text.lineEnd(line.line()));
      while (assignment.find()) {
        if (wrappers().contains(assignment.group(2))) {
          assigned.add(assignment.group(1));
        }
      }
      assignedByLine.put(key, assigned);
    }
    return assigned.contains(variable);
  }

  private Set<String> wrappers() throws InputException {
    if (wrappers == null) {
      wrappers = new HashSet<>();
      for (SourceFile file : sources.sources().files()) {
        String text = file.text().content();
        List<JavaCall> calls =
            text.contains("nondet")
                ? sources.file(file).parsed().map(JavaOutline::calls).orElse(List.of())
                : List.of();
        for (JavaCall call : calls) {
          int start = call.start().offset();
          if (!call.scope().lambda()
              && BEFORE.matcher(text).region(Math.max(start - REACH, 0), start).find()
              && AFTER.matcher(text).region(call.close().offset(), text.length()).lookingAt()) {
            wrappers.add(call.scope().method());
          }
        }
      }
    }
    return wrappers;
  }
}
