/** Reads and writes event files, and reads SWAT's markers. */
package io.github.witnesskit.events;
