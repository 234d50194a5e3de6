/**
 * Reads and writes event files, and reads SWAT's markers. Start with {@link
 * io.github.witnesskit.events.EventReader}.
 */
package io.github.witnesskit.events;
