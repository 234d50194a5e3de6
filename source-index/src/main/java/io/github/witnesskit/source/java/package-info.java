/**
 * The facts of a Java program, on JavaParser. Read {@code JavaFacts} first.
 *
 * <p>Each of its packages uses only those before it: {@code syntax} parses files, {@code names}
 * resolves names and types, {@code outline} makes the constructs, and {@code throwing} tells what
 * can throw where.
 */
package io.github.witnesskit.source.java;
