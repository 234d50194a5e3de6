package io.github.witnesskit.replay.c;

import io.github.witnesskit.replay.c.expansion.Expansion;
import io.github.witnesskit.source.c.lex.CLexer;
import java.util.List;
import java.util.Set;

/** Finds the programs that must not run on a system where replay cannot block the network. */
final class NetworkNames {
  /** The C library's functions that open a socket, ask a name server, or run other code. */
  private static final Set<String> NETWORK =
      Set.of(
          ("socket connect getaddrinfo getaddrinfo_a getnameinfo gethostbyname gethostbyname_r"
                  + " gethostbyname2 gethostbyname2_r gethostbyaddr gethostbyaddr_r getnetbyname"
                  + " getnetbyaddr res_query res_search res_send res_nquery res_nsearch res_nsend"
                  + " rcmd rcmd_af rexec rexec_af syscall system popen wordexp execl execle execlp"
                  + " execv execve execveat execvp execvpe fexecve posix_spawn posix_spawnp dlopen dlsym")
              .split(" ", -1));

  private NetworkNames() {}

  static boolean areIn(List<Expansion> units) {
    return units.stream().anyMatch(unit -> areIn(unit.text()));
  }

  /** A header's {@code int system(const char *);} is no use: it is in no bracket or initialiser. */
  private static boolean areIn(String text) {
    int depth = 0;
    boolean isInInitialiser = false;
    for (CLexer lexer = new CLexer(text); lexer.next(); ) {
      depth += lexer.nesting();
      if (lexer.symbol() == '=' || lexer.symbol() == ';') {
        isInInitialiser = lexer.symbol() == '=';
      }
      boolean isUse = lexer.kind() == CLexer.Kind.WORD && (depth > 0 || isInInitialiser);
      if (isUse && NETWORK.contains(lexer.text())) {
        return true;
      }
    }
    return false;
  }
}
