package io.github.witnesskit.io;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Puts I/O failures into plain words. */
public final class Failures {
  private Failures() {}

  /** The failure to read a file, as the one exception that readers throw. */
  public static InputException unreadable(String name, IOException cause) {
    if (cause instanceof InputException known) {
      return known;
    }
    InputException failure =
        new InputException(Code.UNREADABLE, Place.of(name), "cannot be read: " + reason(cause));
    failure.initCause(cause);
    return failure;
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
