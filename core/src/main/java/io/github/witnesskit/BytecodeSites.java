package io.github.witnesskit;

import java.util.Optional;

/**
 * Tells what is at a bytecode offset, for {@link EventFile#read(java.nio.file.Path,
 * BytecodeSites)}. {@code ClassFiles} in the module {@code witnesskit-bytecode} implements it.
 *
 * <pre>{@code
 * BytecodeSites classes = ClassFiles.of(List.of(Path.of("classes")));
 * Counterexample counterexample = EventFile.read(Path.of("events.jsonl"), classes);
 * }</pre>
 */
public interface BytecodeSites {
  /**
   * The line of an instruction, and for a nondet call also which of the line's calls it is.
   *
   * @param className the binary name, with dots or slashes
   * @param method the name and descriptor; the name alone will do unless it is overloaded
   * @throws InputException if the class cannot be read, or has no such instruction or no lines
   */
  CallSite.InClass site(String className, String method, int offset) throws InputException;

  /** The type that the instruction returns, if it is a nondet call of {@code Verifier}. */
  Optional<Value.Type> nondetType(String className, String method, int offset)
      throws InputException;
}
