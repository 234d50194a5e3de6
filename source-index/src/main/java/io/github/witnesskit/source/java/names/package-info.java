/**
 * Resolves names and types on the syntax trees, across the program's files and the JDK. What
 * depends on a class that is in neither is unknown. Read {@code NameResolver} first.
 */
package io.github.witnesskit.source.java.names;
