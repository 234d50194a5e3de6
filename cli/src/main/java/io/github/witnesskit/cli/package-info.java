/**
 * The {@code witnesskit} command: options in, messages and an exit status out. Start with {@link
 * io.github.witnesskit.cli.Cli}.
 */
package io.github.witnesskit.cli;
