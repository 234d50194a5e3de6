package io.github.witnesskit.replay.jvm;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.replay.jvm.child.Offline;
import io.github.witnesskit.replay.jvm.compile.Javac;
import io.github.witnesskit.replay.jvm.compile.Stubs;
import io.github.witnesskit.replay.jvm.network.LocalApi;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Ending;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The programs here aim at nothing but this test's own servers on the loopback device. */
class NetworkTest {
  private static final String IMPORTS =
      "import java.net.*; import java.nio.channels.*; import java.net.http.*; import org.sosy_lab.sv_benchmarks.*;";

  /** What a run ends with, and its code. */
  private static final String CASES =
      """
      Connection refused     | new Socket("localhost", tcp.getPort());
      Connection refused     | SocketChannel.open(tcp);
      Connection refused     | try { AsynchronousSocketChannel.open().connect(tcp).get(); } catch (java.util.concurrent.ExecutionException e) { throw e.getCause(); }
      Connection refused     | uri.toURL().openConnection(Proxy.NO_PROXY).getInputStream();
      ConnectException       | HttpClient.newHttpClient().send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.discarding());
      Network is unreachable | new DatagramSocket().send(new DatagramPacket(new byte[1], 1, udp));
      Network is unreachable | DatagramChannel.open().send(java.nio.ByteBuffer.allocate(1), udp);
      Connection refused     | DatagramChannel.open().connect(udp).write(java.nio.ByteBuffer.allocate(1));
      allowingNetwork        | new ServerSocket(0, 1, tcp.getAddress());
      allowingNetwork        | new ProcessBuilder("true").start();
      allowingNetwork        | System.loadLibrary("absent");
      without a violation    | for (var m : Class.forName("java.net.Inet6AddressImpl").getDeclaredMethods()) assert !java.lang.reflect.Modifier.isNative(m.getModifiers());
      """;

  @TempDir Path directory;

  @Test
  void noCallReachesAServer() throws IOException {
    List<String[]> rows = CASES.lines().map(row -> row.split(" +\\| ", -1)).toList();
    StringBuilder cases = new StringBuilder();
    for (int i = 0; i < rows.size(); i++) {
      cases.append("case %d -> { %s }\n".formatted(i, rows.get(i)[1]));
    }
    String source =
        """
        public class Main { public static void main(String[] a) throws Throwable {
          var tcp = new InetSocketAddress("127.0.0.1", Verifier.nondetInt());
          var udp = new InetSocketAddress("127.0.0.1", Verifier.nondetInt());
          URI uri = URI.create("http://127.0.0.1:" + tcp.getPort());
          try { switch (Verifier.nondetInt()) { %s } } catch (java.io.IOException e) { assert false : e; }
        } }"""
            .formatted(cases);
    Executable executable = new Specimen(directory, IMPORTS + source).build(List.of());

    try (ServerSocketChannel tcp = ServerSocketChannel.open().bind(anyLocalPort());
        DatagramChannel udp = DatagramChannel.open().bind(anyLocalPort());
        Executable.Runs runs = executable.start(Script.FREE, Budget.DEFAULT)) {
      for (int i = 0; i < rows.size(); i++) {
        Trace trace =
            runs.run(
                Specimen.tape(tcp.socket().getLocalPort(), udp.socket().getLocalPort(), i),
                Budget.DEFAULT.time());
        assertWithMessage(rows.get(i)[1]).that(endOf(trace)).contains(rows.get(i)[0]);
      }
      tcp.configureBlocking(false);
      udp.configureBlocking(false);
      assertThat(tcp.accept()).isNull();
      assertThat(udp.receive(ByteBuffer.allocate(1))).isNull();
    }
  }

  @Test
  void reflectionReachesAServerOnlyIfTheUserAllowsIt() throws IOException {
    String body =
        """
        try {
          Class.forName("java.n" + "et.Socket").getConstructor(String.class, int.class).newInstance("127.0.0.1", Verifier.nondetInt());
        } catch (Exception e) { assert false : e.getCause(); }""";
    Executable executable = Specimen.main(directory, body).build(List.of());

    try (ServerSocketChannel tcp = ServerSocketChannel.open().bind(anyLocalPort())) {
      int port = tcp.socket().getLocalPort();
      assertThat(endOf(executable.run(Script.FREE, Specimen.tape(port), Budget.DEFAULT)))
          .contains("Connection refused");

      Trace allowed =
          executable.run(Script.FREE, Specimen.tape(port), Budget.DEFAULT.allowingNetwork());
      assertThat(allowed.ending()).isEqualTo(Ending.FINISHED);
      try (SocketChannel accepted = tcp.accept()) {
        assertThat(accepted.isConnected()).isTrue();
      }
    }
  }

  @Test
  void theStandInKnowsNoOtherHost() {
    assertThrows(UnknownHostException.class, () -> Offline.lookUp("host.invalid"));
  }

  @Test
  void aUsualProgramNeedsNoOtherJdk() throws IOException {
    List<Javac.Source> sources = new ArrayList<>(Stubs.sources());
    String usual =
        "class A { Runnable r = () -> { assert new java.util.Random().nextInt() > 0; System.out.println(1); }; }";
    sources.add(new Javac.Source("A.java", 0, usual));
    try (Javac javac = new Javac(sources, Javac.Level.CURRENT)) {
      assertThat(LocalApi.covers(javac.generate().orElseThrow())).isTrue();
    }
  }

  private static InetSocketAddress anyLocalPort() {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  }

  private static String endOf(Trace trace) {
    return trace.failures().isEmpty() ? trace.detail() : trace.failures().get(0).description();
  }
}
