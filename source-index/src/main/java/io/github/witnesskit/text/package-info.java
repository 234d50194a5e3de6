/**
 * Text on its way in and out, for all modules. Start with {@link
 * io.github.witnesskit.text.Printable}, which every message uses to quote an input.
 */
package io.github.witnesskit.text;
