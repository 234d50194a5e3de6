/**
 * Finds the files of a Java program, and parses one when it is first needed. Read {@code JavaFiles}
 * first, and then {@code SyntaxTree}.
 */
package io.github.witnesskit.source.java.syntax;
