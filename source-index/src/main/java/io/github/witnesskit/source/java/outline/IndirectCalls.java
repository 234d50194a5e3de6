package io.github.witnesskit.source.java.outline;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.NondetType;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.java.syntax.JavaFile;
import io.github.witnesskit.source.java.syntax.JavaFiles;
import io.github.witnesskit.source.java.syntax.Verifier;
import io.github.witnesskit.source.literal.ValueType;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Knows whether a value may have come through a method reference such as {@code
 * Verifier::nondetInt}. Its frame is hidden, so a tool reports the line of whichever call ran it.
 */
public final class IndirectCalls {
  private final JavaFiles files;
  private final Outlines outlines;
  private final IdentityHashMap<JavaFile, Map<Integer, Boolean>> openLines =
      new IdentityHashMap<>();
  private @Nullable Set<ValueType> references;

  public IndirectCalls(JavaFiles files, Outlines outlines) {
    this.outlines = outlines;
    this.files = files;
  }

  public synchronized boolean mayGive(ValueType type, JavaFile file, int line)
      throws SourceException {
    Map<Integer, Boolean> known = openLines.get(file);
    if (known == null) {
      known = new HashMap<>();
      openLines.put(file, known);
    }
    Boolean open = known.get(line);
    if (open == null) {
      open = runsOtherCode(outlines.of(file), line);
      known.put(line, open);
    }
    return open && references().contains(type);
  }

  /** A for-each loop makes calls that it does not show. */
  private static boolean runsOtherCode(Contents contents, int line) {
    for (Construct.Call call : contents.outline().calls().touching(line)) {
      // Unlike nondetInt(), nondetObject(type, factory) runs code of the program.
      boolean onlyReturnsValue = call.nondetType().orElse(null) instanceof NondetType.OfJava;
      if (!onlyReturnsValue) {
        return true;
      }
    }
    return contents.mayCallUnseen(line);
  }

  /** The types that the task has references for. A name is enough to be in doubt. */
  private Set<ValueType> references() {
    if (references == null) {
      references = EnumSet.noneOf(ValueType.class);
      for (String reference : files.references()) {
        String method = reference.substring(reference.lastIndexOf(':') + 1);
        if (Verifier.declares(method)) {
          ValueType.named(method).ifPresent(references::add);
        }
      }
    }
    return references;
  }
}
