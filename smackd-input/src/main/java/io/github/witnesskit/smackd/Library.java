package io.github.witnesskit.smackd;

import io.github.witnesskit.source.Sources;
import java.util.Set;

/** Knows the files and procedures that SMACK adds to a program. */
final class Library {
  private static final Set<String> FILES =
      Set.of(
          "smack.c smack.h smack.cpp smack-contracts.h smack-rust.c errno.c fenv.c math.c pthread.c stdlib.c string.c"
              .split(" ", -1));

  private Library() {}

  /** Whether a path, which may be relative, leads into an installation of SMACK. */
  static boolean isInDirectory(String file) {
    return file.contains("share/smack/lib/")
        || file.contains("share/smack/include/")
        || file.contains("include/smack/");
  }

  /** Whether a path ends in the name of a library file. A program's own file can, too. */
  static boolean hasFileName(String file) {
    return FILES.contains(Sources.fileName(file));
  }

  static boolean isInternal(String procedure) {
    return procedure.startsWith("$")
        || procedure.startsWith("__SMACK")
        || procedure.startsWith("devirtbounce")
        || procedure.equals("__call_wrapper");
  }
}
