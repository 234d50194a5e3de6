/**
 * Shows a witness, a counterexample or a SMACK trace beside its source, as a listing, a page or
 * SARIF. Start with {@link io.github.witnesskit.viewer.Viewer}.
 */
package io.github.witnesskit.viewer;
