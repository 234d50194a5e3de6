/**
 * Puts the library's advice into the command's words. Start at {@link
 * io.github.witnesskit.cli.flags.Flags}.
 */
package io.github.witnesskit.cli.flags;
