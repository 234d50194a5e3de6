package io.github.witnesskit.boogie;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * Assembles a Boogie program, with each piece of inline Boogie where SMACK puts it. Declarations
 * that are identical, but for white space around them, appear once in their scope. Not thread-safe.
 */
public final class ProgramBuilder {
  private final Encoding encoding;
  private final Set<String> leading = new LinkedHashSet<>();
  private final Map<String, ProcedureBuilder> procedures = new LinkedHashMap<>();

  /** An empty program, whose formats are expanded in this encoding. */
  public ProgramBuilder(Encoding encoding) {
    this.encoding = requireNonNull(encoding);
  }

  /** Adds Boogie text, such as {@link Encoding#prelude}, above all procedures. It is no format. */
  public ProgramBuilder declare(String boogie) {
    leading.add(boogie.strip());
    return this;
  }

  /**
   * The procedure with this signature, which is added if it is new.
   *
   * @param signature the text between {@code procedure} and the {@code modifies} clause, such as
   *     {@code abs(x: i32) returns (r: i32)}
   */
  public ProcedureBuilder procedure(String signature) {
    if (signature.isBlank()) {
      throw new IllegalArgumentException("the signature is blank");
    }
    return procedures.computeIfAbsent(signature.strip(), s -> new ProcedureBuilder(s, encoding));
  }

  /** The text of the program so far. Lines end with a line feed. */
  public String build() {
    StringBuilder program = new StringBuilder();
    Set<String> declared = new HashSet<>();
    for (String boogie : leading) {
      program.append(boogie).append('\n');
      declared.add(boogie);
    }
    for (ProcedureBuilder procedure : procedures.values()) {
      if (!program.isEmpty()) {
        program.append('\n');
      }
      procedure.appendTo(program, declared);
    }
    return program.toString();
  }
}
