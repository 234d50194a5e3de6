/**
 * The format language of SMACK's inline Boogie. Start at {@link
 * io.github.witnesskit.boogie.InlineCode}.
 */
package io.github.witnesskit.boogie;
