package io.github.witnesskit.text;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Puts the failures of the file system into plain words. */
public final class FileErrors {
  private FileErrors() {}

  /** The message for a file that cannot be read, such as "cannot be read: permission denied". */
  public static String unreadable(IOException cause) {
    return "cannot be read: " + reason(cause);
  }

  /** Why an operation failed, without the name of the file. */
  public static String reason(Exception cause) {
    if (cause instanceof NoSuchFileException) {
      return "no such file or directory";
    }
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof FileAlreadyExistsException clash) {
      return clash.getFile() + " is not a directory";
    }
    String reason =
        cause instanceof FileSystemException failure ? failure.getReason() : cause.getMessage();
    return cause instanceof IOException && reason != null ? reason : cause.toString();
  }
}
