/**
 * Writes a timeline as one HTML file to step through. Start with {@link
 * io.github.witnesskit.viewer.page.Page}.
 */
package io.github.witnesskit.viewer.page;
