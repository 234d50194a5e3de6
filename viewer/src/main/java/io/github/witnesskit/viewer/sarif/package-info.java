/**
 * Writes a timeline as SARIF, for editors and code scanning. Start with {@link
 * io.github.witnesskit.viewer.sarif.Sarif}.
 */
package io.github.witnesskit.viewer.sarif;
