/** Picks the files that must be compiled to run a Java program. Read {@code NeededFiles}. */
package io.github.witnesskit.source.java.needed;
