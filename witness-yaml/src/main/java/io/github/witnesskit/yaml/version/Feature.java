package io.github.witnesskit.yaml.version;

import static io.github.witnesskit.yaml.version.FormatVersion.V2_1;
import static io.github.witnesskit.yaml.version.FormatVersion.V2_2;
import static io.github.witnesskit.yaml.version.FormatVersion.V2_3;
import static io.github.witnesskit.yaml.version.FormatVersion.V2_4;

/**
 * The table of what the versions add to 2.0, which has C, {@code follow} and {@code avoid}, and
 * loop and location invariants. No version takes a feature away. {@link Features} finds those that
 * a witness uses.
 *
 * <p>A row has the first version with the feature, and its name in two messages. The writer's
 * speaks of the witness: "YAML 2.1 cannot express <i>threads</i>". The reader's speaks of the file:
 * "<i>thread_id</i> needs version 2.2". One name serves both where they agree.
 */
public enum Feature {
  CYCLE(V2_1, "a cycle", "the action cycle"),
  CONTRACT(V2_1, "contracts", "a contract"),
  GHOSTS(V2_1, "ghosts", "ghost_instrumentation"),
  TRANSITION_INVARIANT(V2_1, "transition invariants", "a transition invariant"),
  KEYWORD_IN_CLAIM(V2_1, "\\at", "a keyword or predicate of this expression"),
  /** {@code \result > x}, where 2.0 has only the likes of {@code \result > 0}. */
  ANY_RESULT_CONSTRAINT(V2_1, "%s, which is no comparison of \\result with a constant,"),
  /** A demand: {@code value: "true"}, where 2.0 also allows {@code value: true}. */
  ONLY_STRING_VALUES(V2_1, "a constraint's value is a string"),
  EXT_C_FORMAT(V2_1, "ext_c_expression"),

  THREADS(V2_2, "threads", "thread_id"),
  SEVERAL_TARGETS(V2_2, "several targets", "a second target"),

  JAVA(V2_3, "a Java witness", "Java"),
  /** A violation of valid-memtrack or valid-memcleanup. */
  LEAK(V2_3, "a leak"),

  PREDICATES(V2_4, "predicates", "predicate_definition_set"),
  MEMORY_IN_CLAIM(V2_4, "\\canAccess or \\separated", "a keyword or predicate of this expression"),
  MEMORY_IN_RESULT(V2_4, "\\canAccess or \\separated"),
  EXT_JAVA_FORMAT(V2_4, "ext_java_expression");

  private final FormatVersion since;
  private final String inWitness;
  private final String inFile;

  Feature(FormatVersion since, String name) {
    this(since, name, name);
  }

  Feature(FormatVersion since, String inWitness, String inFile) {
    this.since = since;
    this.inWitness = inWitness;
    this.inFile = inFile;
  }

  /** The first version that has it. */
  public FormatVersion since() {
    return since;
  }

  /** Its name for the writer. A {@code %s} stands for the expression that uses it. */
  public String inWitness() {
    return inWitness;
  }

  /** Its name for the reader, likewise. */
  public String inFile() {
    return inFile;
  }
}
