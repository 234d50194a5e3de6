/** GraphML violation witnesses that are one path, in the form that their validators read. */
package io.github.witnesskit.graphml;
