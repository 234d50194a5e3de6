package io.github.witnesskit.graphml;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.WitnessFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.IdentityHashMap;
import java.util.List;
import javax.xml.stream.XMLStreamException;

/** Writes a witness as one path. What it avoids leads to a sink. */
final class GraphmlWriter {
  private static final String SINK = "sink";

  private final Witness witness;
  private final XmlOutput xml;
  private final Language language;
  private final boolean threads;
  private final IdentityHashMap<Location, String> scopes = new IdentityHashMap<>();
  private int edges;
  private boolean atNode;

  private GraphmlWriter(Witness witness, XmlOutput xml) {
    this.witness = witness;
    this.xml = xml;
    language = witness.metadata().language();
    threads = witness.hasThreads();
  }

  static void write(Witness witness, OutputStream out) throws IOException {
    if (witness.proof().isPresent()) {
      throw new IllegalArgumentException(
          "correctness witnesses in GraphML are unsupported; write YAML");
    }
    try {
      new GraphmlWriter(witness, new XmlOutput(out)).write();
    } catch (XMLStreamException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
    }
  }

  private void write() throws XMLStreamException {
    xml.open("graphml")
        .attribute("xmlns", Key.NAMESPACE)
        .attribute("xmlns:xsi", "http://www.w3.org/2001/XMLSchema-instance");
    List<Waypoint> waypoints = witness.waypoints();
    boolean sink =
        waypoints.stream()
            .anyMatch(waypoint -> waypoint.action() == Action.AVOID || isExactBranch(waypoint));
    GraphHeader.write(witness, sink, xml);
    EdgeDemands demands = new EdgeDemands(language);
    for (int i = 0; i < waypoints.size(); i++) {
      Waypoint waypoint = waypoints.get(i);
      Waypoint next = i + 1 < waypoints.size() ? waypoints.get(i + 1) : null;
      demands.require(waypoint, next);
      if (waypoint instanceof Waypoint.Target && waypoint.location().isAnywhere()) {
        break;
      }
      if (waypoint instanceof Waypoint.Branching way
          && isExactBranch(way)
          && way.action() == Action.FOLLOW) {
        // Without this edge, a run could go the other way and come back.
        beginEdge(way, Action.AVOID);
        xml.data(Key.CONTROL, "condition-" + way.branch().equals("false"));
        xml.close();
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
    node(true);
    if (sink) {
      xml.open("node").attribute("id", SINK);
      xml.data(Key.SINK, "true");
      xml.close();
    }
    WitnessFormat.requireWellFormed(witness);
    xml.close();
    xml.close();
    xml.finish();
  }

  private static boolean isExactBranch(Waypoint waypoint) {
    return waypoint instanceof Waypoint.Branching && !waypoint.location().isWholeLine();
  }

  /** The reader splits an edge that has both a control and an assumption. */
  private static boolean sharesEdge(Waypoint waypoint, Waypoint next) {
    return waypoint instanceof Waypoint.Branching
        && next instanceof Waypoint.Assumption assumption
        && assumption.after()
        && waypoint.action() == Action.FOLLOW
        && next.action() == Action.FOLLOW
        && next.thread() == waypoint.thread()
        && next.location().equals(waypoint.location());
  }

  /** wit4java feeds the values in the order in which the nodes are declared. */
  private void node(boolean last) throws XMLStreamException {
    if (atNode) {
      return;
    }
    atNode = true;
    xml.open("node").attribute("id", "n" + edges);
    if (edges == 0) {
      xml.data(Key.ENTRY, "true");
    }
    if (last) {
      xml.data(Key.VIOLATION, "true");
    }
    xml.close();
  }

  private void beginEdge(Action action) throws XMLStreamException {
    node(false);
    xml.open("edge").attribute("source", "n" + edges);
    atNode = action == Action.AVOID;
    xml.attribute("target", atNode ? SINK : "n" + ++edges);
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
    return waypoint
        .location()
        .context()
        .callee()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "GraphML needs the name of the function that is called at "
                        + waypoint.location()
                        + EdgeDemands.GIVE_SOURCES));
  }
}
