/** The {@code witnesskit} command: options in, messages and an exit status out. */
package io.github.witnesskit.cli;
