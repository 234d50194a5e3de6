package io.github.witnesskit.graphml;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Printable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import javax.xml.stream.XMLStreamException;

/** Writes a witness as one path. */
final class GraphmlWriter {
  private static final String GIVE_SOURCES = "; give the task's sources";

  private final Witness witness;
  private final XmlOutput xml;
  private final Language language;
  private final boolean threads;
  private final IdentityHashMap<Location, String> scopes = new IdentityHashMap<>();
  private int edges;

  private GraphmlWriter(Witness witness, XmlOutput xml) {
    this.witness = witness;
    this.xml = xml;
    language = witness.metadata().language();
    threads = witness.hasThreads();
  }

  static void write(Witness witness, OutputStream out) throws IOException {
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
    GraphHeader.write(witness, xml);
    List<Waypoint> waypoints = witness.waypoints();
    for (int i = 0; i < waypoints.size(); i++) {
      Waypoint waypoint = waypoints.get(i);
      Waypoint next = i + 1 < waypoints.size() ? waypoints.get(i + 1) : null;
      if (waypoint instanceof Waypoint.Target && next != null) {
        throw inexpressible("anything after the target", waypoint);
      }
      if (waypoint.location().isAnywhere()) {
        continue;
      }
      beginEdge(waypoint);
      // A reader splits an edge that has both a control and an assumption.
      if (waypoint instanceof Waypoint.Branching
          && next instanceof Waypoint.Assumption
          && next.thread() == waypoint.thread()
          && next.location().line() == waypoint.location().line()
          && next.location().file().equals(waypoint.location().file())) {
        constrain(waypoint);
        waypoint = waypoints.get(++i);
      }
      constrain(waypoint);
      xml.close();
      if (waypoint instanceof Waypoint.FunctionEnter enter && enter.fork().isPresent()) {
        startThread(enter.fork().get());
      }
    }
    node(true);
    xml.close();
    xml.close();
    xml.finish();
  }

  /** wit4java feeds the values in the order in which the nodes are declared. */
  private void node(boolean last) throws XMLStreamException {
    xml.open("node").attribute("id", "n" + edges);
    if (edges == 0) {
      xml.data(Key.ENTRY, "true");
    }
    if (last) {
      xml.data(Key.VIOLATION, "true");
    }
    xml.close();
  }

  private void beginEdge() throws XMLStreamException {
    node(false);
    xml.open("edge").attribute("source", "n" + edges).attribute("target", "n" + ++edges);
  }

  private void beginEdge(Waypoint waypoint) throws XMLStreamException {
    Location at = waypoint.location();
    beginEdge();
    if (language == Language.JAVA && at.context().relativeFile().isEmpty()) {
      throw new IllegalArgumentException(
          "Java's GraphML needs each call's first line and scope" + GIVE_SOURCES);
    }
    xml.commonData(
        Key.ORIGIN_FILE, language == Language.JAVA ? JavaNames.originFile(at) : at.file());
    xml.commonData(Key.START_LINE, Integer.toString(at.context().startLine().orElse(at.line())));
    if (threads) {
      xml.data(Key.THREAD, Integer.toString(waypoint.thread()));
    }
  }

  private void constrain(Waypoint waypoint) throws XMLStreamException {
    if (waypoint.action() != Action.FOLLOW) {
      throw inexpressible(
          "the action " + waypoint.action().name().toLowerCase(Locale.ROOT), waypoint);
    }
    if (waypoint instanceof Waypoint.FunctionReturn call) {
      assume(call.constraint(), call.location());
      xml.commonData(Key.RESULT_FUNCTION, callee(waypoint));
    } else if (waypoint instanceof Waypoint.Assumption assumption) {
      if (!assumption.after()) {
        throw inexpressible(
            "that "
                + Printable.excerpt(assumption.constraint().text(language))
                + " holds before the statement",
            waypoint);
      }
      assume(assumption.constraint(), assumption.location());
    } else if (waypoint instanceof Waypoint.Branching branching) {
      if (!branching.branch().equals("true") && !branching.branch().equals("false")) {
        throw inexpressible(
            "the case " + Printable.excerpt(branching.branch()) + " of the switch", waypoint);
      }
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
      beginEdge();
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
                        + GIVE_SOURCES));
  }

  private static IllegalArgumentException inexpressible(String what, Waypoint waypoint) {
    return new IllegalArgumentException(
        "GraphML cannot express " + what + " at " + waypoint.location());
  }
}
