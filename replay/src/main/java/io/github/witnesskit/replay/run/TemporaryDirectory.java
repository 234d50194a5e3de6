package io.github.witnesskit.replay.run;

import io.github.witnesskit.text.FileErrors;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * The directory that holds each {@link Workspace}, and the words for what is wrong with it.
 *
 * <p>Its faults are plain {@link IOException}s. They are no fault of an input, and so never become
 * a verdict.
 */
final class TemporaryDirectory {
  private static final String PROPERTY = "java.io.tmpdir";
  private static final String VARIABLE = "TMPDIR";

  /** What the JVM sets the property to by itself, on Linux and on macOS. */
  private static final Pattern DEFAULT = Pattern.compile("/tmp|/var/folders/[^/]+/[^/]+/T/");

  /** Such as {@code ld: final link failed: No space left on device}. The assembler quotes it. */
  private static final Pattern NO_ROOM =
      Pattern.compile("(?m)(?:^|: )'?(?:No space left on device|Dis[ck] quota exceeded)'?$");

  /** With less room than this, a write that fails is taken to have failed for that. */
  static final int LEAST_ROOM = 16 << 10;

  private final String name;

  /** The property or the variable, whichever a user must set to choose another. */
  private final String setting;

  private TemporaryDirectory(String name, String setting) {
    this.name = name;
    this.setting = setting;
  }

  /** The property's directory if a user has changed that, and otherwise the variable's. */
  static TemporaryDirectory chosen() {
    String property = System.getProperty(PROPERTY, "/tmp");
    if (!DEFAULT.matcher(property).matches()) {
      return new TemporaryDirectory(property, PROPERTY);
    }
    String variable = System.getenv().getOrDefault(VARIABLE, "");
    return new TemporaryDirectory(variable.isEmpty() ? property : variable, VARIABLE);
  }

  /** Makes a folder in it that only this user can enter, and returns its real path. */
  Path newFolder() throws IOException {
    Path real = realPath();
    // The folder becomes part of a child JVM's class path.
    if (real.toString().contains(File.pathSeparator)) {
      throw fault("has a '" + File.pathSeparator + "' in its path", "rename it");
    }
    try {
      return Files.createTempDirectory(real, "witnesskit");
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  private Path realPath() throws IOException {
    Path path;
    try {
      path = Path.of(name);
    } catch (InvalidPathException e) {
      throw fault("has a name that this locale cannot spell", "use a UTF-8 locale");
    }
    if (Files.notExists(path)) {
      throw fault("does not exist", "create it");
    }
    if (Files.isRegularFile(path)) {
      throw fault("is a file", "put a directory there");
    }
    try {
      return path.toRealPath();
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  /** Whether a program, in the C locale, says that it could not write for lack of room. */
  static boolean tellsOfNoRoom(String messages) {
    return NO_ROOM.matcher(messages).find();
  }

  /** Whether a write failed for lack of room. The JVM may say so in the user's language. */
  boolean lackedRoom(IOException failure) {
    File directory = new File(name);
    boolean isNearlyFull = directory.getTotalSpace() > 0 && directory.getUsableSpace() < LEAST_ROOM;
    return tellsOfNoRoom(FileErrors.reason(failure)) || (directory.canWrite() && isNearlyFull);
  }

  IOException full() {
    return fault("is full", "make room there");
  }

  IOException unwritable(IOException cause) {
    IOException fault =
        lackedRoom(cause)
            ? full()
            : fault("cannot be written: " + FileErrors.reason(cause), "make it writable");
    fault.initCause(cause);
    return fault;
  }

  IOException allowsNoExecution() {
    return fault("allows no execution, which replay of C needs", "mount it without noexec");
  }

  private IOException fault(String cause, String remedy) {
    return new IOException(
        "the temporary directory %s %s; %s, or set %s to another directory"
            .formatted(name, cause, remedy, setting));
  }
}
