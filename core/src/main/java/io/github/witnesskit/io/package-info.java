/**
 * Plumbing that the modules share: bounded UTF-8 input, atomic output, escaping and diagnostics.
 */
package io.github.witnesskit.io;
