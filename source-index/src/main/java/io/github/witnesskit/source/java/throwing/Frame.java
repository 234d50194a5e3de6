package io.github.witnesskit.source.java.throwing;

import io.github.witnesskit.source.SourceFile;
import java.util.function.Predicate;

/**
 * A frame of the stack at the moment when a throwable was created.
 *
 * @param className the binary name, or "" if it is unknown
 * @param method the plain name, or "" if it is unknown
 * @param mayBeIn whether its code may be in a file
 */
public record Frame(String className, String method, int line, Predicate<SourceFile> mayBeIn) {}
