package io.github.witnesskit.replay.jvm.child;

import io.github.witnesskit.replay.run.Budget;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.Set;

/**
 * What a JDK without a network calls in place of the operating system. The competition's machine
 * has only a loopback device, on which nobody listens. What would succeed there ends the run, since
 * a failure would be replay's doing.
 */
@SuppressWarnings("DoNotCallSuggester") // Most stand-ins are there to fail.
public final class Offline {
  private static final String LOCALHOST = "localhost";

  /** The JDK's native libraries that open no connection of their own. */
  private static final Set<String> LIBRARIES =
      Set.of("net", "nio", "extnet", "zip", "jimage", "management", "management_ext", "prefs");

  private Offline() {}

  public static void connect(InetAddress address) throws IOException {
    if (address.isLoopbackAddress() || address.isAnyLocalAddress()) {
      throw new ConnectException("Connection refused");
    }
    send();
  }

  public static void send() throws IOException {
    throw new SocketException("Network is unreachable");
  }

  public static InetAddress[] lookUp(String host) throws UnknownHostException {
    if (!host.equalsIgnoreCase(LOCALHOST)) {
      throw new UnknownHostException(host.concat(": Temporary failure in name resolution"));
    }
    return new InetAddress[] {InetAddress.getLoopbackAddress()};
  }

  public static void lookUpName() throws UnknownHostException {
    throw new UnknownHostException();
  }

  public static String hostName() {
    return LOCALHOST;
  }

  public static boolean isReachable() {
    throw cut("asks whether a host is reachable");
  }

  public static void listen() {
    throw cut("listens to the network");
  }

  public static void startProcess() {
    throw cut("starts a process, which could reach the network");
  }

  public static void runNativeCode() {
    throw cut("runs native code, which could reach the network");
  }

  public static void loadLibrary(String name) {
    if (!LIBRARIES.contains(name)) {
      runNativeCode();
    }
  }

  private static Session.Over cut(String deed) {
    // The compiler copies the constant, so the child needs no Budget.
    return Hooks.session().cut("the program " + deed + "; " + Budget.HOW_TO_ALLOW_NETWORK);
  }
}
