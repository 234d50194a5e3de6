package io.github.witnesskit.graphml.spelling;

import java.util.Optional;
import java.util.stream.Stream;

/** The data keys that we write or read. Validators know one by its id, but wit4java by its name. */
public enum Key {
  WITNESS_TYPE("graph", "witness-type"),
  LANGUAGE("graph", "sourcecodelang"),
  PRODUCER("graph", "producer"),
  SPECIFICATION("graph", "specification"),
  PROGRAM_FILE("graph", "programfile"),
  PROGRAM_HASH("graph", "programhash"),
  ARCHITECTURE("graph", "architecture"),
  CREATION_TIME("graph", "creationtime"),
  ENTRY("node", "entry", "isEntryNode", "boolean"),
  VIOLATION("node", "violation", "isViolationNode", "boolean"),
  SINK("node", "sink", "isSinkNode", "boolean"),
  CYCLE_HEAD("node", "cyclehead", "cyclehead", "boolean"),
  INVARIANT("node", "invariant"),
  INVARIANT_SCOPE("node", "invariant.scope"),
  ORIGIN_FILE("edge", "originfile", "originFileName", "string"),
  START_LINE("edge", "startline", "startline", "int"),
  END_LINE("edge", "endline", "endline", "int"),
  ASSUMPTION("edge", "assumption"),
  SCOPE("edge", "assumption.scope"),
  RESULT_FUNCTION("edge", "assumption.resultfunction"),
  CONTROL("edge", "control"),
  ENTER_FUNCTION("edge", "enterFunction"),
  RETURN_FROM("edge", "returnFrom", "returnFromFunction", "string"),
  THREAD("edge", "threadId"),
  CREATE_THREAD("edge", "createThread");

  public static final int COUNT = values().length;
  public static final String NAMESPACE = "http://graphml.graphdrawing.org/xmlns";

  /** What its data stands in: {@code graph}, {@code node} or {@code edge}. */
  public final String element;

  public final String id;
  public final String attributeName;
  public final String type;

  Key(String element, String id) {
    this(element, id, id, "string");
  }

  Key(String element, String id, String attributeName, String type) {
    this.element = element;
    this.id = id;
    this.attributeName = attributeName;
    this.type = type;
  }

  public boolean isBoolean() {
    return type.equals("boolean");
  }

  /** The key of this id or name, in any letter case. */
  public static Optional<Key> named(String name) {
    return Stream.of(values())
        .filter(key -> key.id.equalsIgnoreCase(name) || key.attributeName.equalsIgnoreCase(name))
        .findFirst();
  }
}
