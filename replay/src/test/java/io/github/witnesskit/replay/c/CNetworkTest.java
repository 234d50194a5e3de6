package io.github.witnesskit.replay.c;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Task.DataModel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A run reaches the network only if that is allowed. The server is the test's own, on loopback. */
class CNetworkTest {
  /** It connects in a constructor, in main, and in a child process. */
  private static final String CLIENT =
      """
      #include <arpa/inet.h>
      #include <sys/wait.h>
      #include <unistd.h>
      int connects(void) {
        struct sockaddr_in to = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
        return !connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *) &to, sizeof to); }
      int count;
      __attribute__((constructor)) void early(void) { count = connects(); }
      int main(void) { int status = 0;
        if (!fork()) _exit(connects());
        wait(&status);
        count += connects() + WEXITSTATUS(status);
        if (count == 3) @aFAIL;
        if (count == 0) @bFAIL; }""";

  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource(DataModel.class)
  void socketCallsFailUnlessAllowed(DataModel model) throws IOException {
    try (ServerSocketChannel server = ServerSocketChannel.open()) {
      server.bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0));
      server.configureBlocking(false);
      String port = String.valueOf(server.socket().getLocalPort());
      CSubject s = new CSubject(directory, CLIENT.replace("PORT", port)).with(model);

      s.confirms("b !");
      s.leavesUndecided("", "a !");
      assertThat(server.accept()).isNull();

      s.replay().allowingNetwork().validate(s.witness("a !")).assertConfirmed();
      try (SocketChannel client = server.accept()) {
        assertThat(client).isNotNull();
      }
    }
  }
}
