/**
 * Reads XML into a graph, and the graph's one path into a witness. Read {@code GraphReader} first.
 */
package io.github.witnesskit.graphml.read;
