package io.github.witnesskit.graphml.write;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.graphml.spelling.Assumptions;
import io.github.witnesskit.graphml.spelling.JavaNames;
import io.github.witnesskit.graphml.spelling.Key;
import io.github.witnesskit.lint.WellFormed;
import java.io.IOException;
import java.io.OutputStream;
import java.util.IdentityHashMap;
import java.util.List;
import javax.xml.stream.XMLStreamException;

/**
 * Writes a witness as one path. What it avoids leads to a sink. After the {@link GraphHeader}, each
 * node comes before the edges that leave it:
 *
 * <pre>{@code
 * <node id="n0">
 *  <data key="entry">true</data>
 * </node>
 * <edge source="n0" target="n1">
 *  <data key="originfile">main.c</data>
 *  <data key="startline">7</data>
 *  <data key="assumption">\result == 42;</data>
 *  <data key="assumption.scope">main</data>
 *  <data key="assumption.resultfunction">__VERIFIER_nondet_int</data>
 * </edge>
 * <node id="n1"/>
 * <edge source="n1" target="n2">
 *  <data key="originfile">main.c</data>
 *  <data key="startline">9</data>
 * </edge>
 * <node id="n2">
 *  <data key="violation">true</data>
 * </node>
 * }</pre>
 */
public final class GraphWriter {
  private enum Role {
    ON_THE_WAY,
    VIOLATION
  }

  private static final String SINK = "sink";

  private final Witness witness;
  private final XmlOutput xml;
  private final Language language;
  private final boolean threads;
  private final IdentityHashMap<Location, String> scopes = new IdentityHashMap<>();

  /** The edges of the path so far, and so the number of the node that they lead to. */
  private int edges;

  /** Whether that node is written. */
  private boolean declared;

  private GraphWriter(Witness witness, XmlOutput xml) {
    this.witness = witness;
    this.xml = xml;
    language = witness.metadata().language();
    threads = witness.hasThreads();
  }

  public static void write(Witness witness, OutputStream out) throws IOException {
    if (witness.proof().isPresent()) {
      throw new IllegalArgumentException(
          "correctness witnesses in GraphML are unsupported; write YAML");
    }
    try {
      new GraphWriter(witness, new XmlOutput(out)).write();
    } catch (XMLStreamException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
    }
  }

  private void write() throws XMLStreamException {
    xml.open("graphml")
        .attribute("xmlns", Key.NAMESPACE)
        .attribute("xmlns:xsi", "http://www.w3.org/2001/XMLSchema-instance");
    List<Waypoint> waypoints = witness.waypoints();
    boolean sink = waypoints.stream().anyMatch(GraphWriter::needsSink);
    GraphHeader.write(witness, sink, xml);
    EdgeDemands demands = new EdgeDemands(language);
    for (int i = 0; i < waypoints.size(); i++) {
      Waypoint waypoint = waypoints.get(i);
      Waypoint next = i + 1 < waypoints.size() ? waypoints.get(i + 1) : null;
      demands.require(waypoint, next);
      if (waypoint instanceof Waypoint.Target && waypoint.location().isAnywhere()) {
        break;
      }
      if (waypoint instanceof Waypoint.Branching way) {
        avoidOtherWay(way);
      }
      beginEdge(waypoint, waypoint.action());
      constrain(waypoint);
      if (next != null && sharesEdge(waypoint, next)) {
        constrain(waypoints.get(++i));
      }
      xml.close();
      if (waypoint instanceof Waypoint.FunctionEnter enter && enter.fork().isPresent()) {
        startThread(enter.fork().get());
      }
    }
    node(Role.VIOLATION);
    if (sink) {
      xml.open("node").attribute("id", SINK);
      xml.data(Key.SINK, "true");
      xml.close();
    }
    WellFormed.require(witness);
    xml.close();
    xml.close();
    xml.finish();
  }

  /** Without this edge to the sink, a run could go the other way and come back. */
  private void avoidOtherWay(Waypoint.Branching way) throws XMLStreamException {
    if (isExactBranch(way) && way.action() == Action.FOLLOW) {
      beginEdge(way, Action.AVOID);
      xml.data(Key.CONTROL, "condition-" + way.branch().equals("false"));
      xml.close();
    }
  }

  private static boolean needsSink(Waypoint waypoint) {
    return waypoint.action() == Action.AVOID || isExactBranch(waypoint);
  }

  /** A branching that was read from a graph has a whole line, and is written back as it was. */
  private static boolean isExactBranch(Waypoint waypoint) {
    return waypoint instanceof Waypoint.Branching && !waypoint.location().isWholeLine();
  }

  /** The reader splits an edge that has both a control and an assumption. */
  private static boolean sharesEdge(Waypoint waypoint, Waypoint next) {
    if (!(waypoint instanceof Waypoint.Branching)
        || !(next instanceof Waypoint.Assumption assumption)) {
      return false;
    }
    boolean bothFollowed = waypoint.action() == Action.FOLLOW && next.action() == Action.FOLLOW;
    if (!bothFollowed || !assumption.after()) {
      return false;
    }
    return next.thread() == waypoint.thread() && next.location().equals(waypoint.location());
  }

  /** wit4java feeds the values in the order in which the nodes are declared. */
  private void node(Role role) throws XMLStreamException {
    if (declared) {
      return;
    }
    declared = true;
    xml.open("node").attribute("id", "n" + edges);
    if (edges == 0) {
      xml.data(Key.ENTRY, "true");
    }
    if (role == Role.VIOLATION) {
      xml.data(Key.VIOLATION, "true");
    }
    xml.close();
  }

  private void beginEdge(Action action) throws XMLStreamException {
    node(Role.ON_THE_WAY);
    xml.open("edge").attribute("source", "n" + edges);
    if (action == Action.AVOID) {
      xml.attribute("target", SINK);
      return;
    }
    edges++;
    declared = false;
    xml.attribute("target", "n" + edges);
  }

  private void beginEdge(Waypoint waypoint, Action action) throws XMLStreamException {
    Location at = waypoint.location();
    beginEdge(action);
    if (!at.isAnywhere()) {
      xml.commonData(
          Key.ORIGIN_FILE, language == Language.JAVA ? JavaNames.originFile(at) : at.file());
      xml.commonData(Key.START_LINE, Integer.toString(at.context().startLine().orElse(at.line())));
    }
    if (threads) {
      xml.data(Key.THREAD, Integer.toString(waypoint.thread()));
    }
  }

  private void constrain(Waypoint waypoint) throws XMLStreamException {
    if (waypoint instanceof Waypoint.FunctionReturn call) {
      assume(call.constraint(), call.location());
      xml.commonData(Key.RESULT_FUNCTION, callee(waypoint));
    } else if (waypoint instanceof Waypoint.Assumption assumption) {

      assume(assumption.constraint(), assumption.location());
    } else if (waypoint instanceof Waypoint.Branching branching) {

      xml.data(Key.CONTROL, "condition-" + branching.branch());
    } else if (waypoint instanceof Waypoint.FunctionEnter enter) {
      if (enter.fork().isEmpty()) {
        xml.data(Key.ENTER_FUNCTION, callee(waypoint));
      } else {
        xml.data(Key.CREATE_THREAD, Integer.toString(enter.fork().get().thread()));
      }
    }
  }

  private void assume(Constraint constraint, Location at) throws XMLStreamException {
    xml.data(Key.ASSUMPTION, Assumptions.write(constraint, language));
    if (language == Language.JAVA) {
      xml.commonData(Key.SCOPE, scopes.computeIfAbsent(at, JavaNames::scope));
    } else if (at.context().function().isPresent()) {
      xml.data(Key.SCOPE, at.context().function().get());
    }
  }

  /** The specification wants a new thread's first function on an edge of its own. */
  private void startThread(Waypoint.Fork fork) throws XMLStreamException {
    if (fork.function().isPresent()) {
      beginEdge(Action.FOLLOW);
      xml.data(Key.THREAD, Integer.toString(fork.thread()));
      xml.data(Key.ENTER_FUNCTION, fork.function().get());
      xml.close();
    }
  }

  private static String callee(Waypoint waypoint) {
    Location at = waypoint.location();
    if (at.context().callee().isPresent()) {
      return at.context().callee().get();
    }
    boolean hasSources = at.context().relativeFile().isPresent();
    throw new IllegalArgumentException(
        "GraphML needs the name of the function that is called at "
            + at
            + (hasSources ? ", which the source does not tell" : EdgeDemands.GIVE_SOURCES));
  }
}
