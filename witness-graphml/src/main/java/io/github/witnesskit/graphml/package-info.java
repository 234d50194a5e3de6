/**
 * The API for GraphML violation witnesses that are one path, in the form that their validators
 * read. Read {@link io.github.witnesskit.graphml.GraphmlFormat} first. The packages below do the
 * work, and use nothing of this one.
 */
package io.github.witnesskit.graphml;
