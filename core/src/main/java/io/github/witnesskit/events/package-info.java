/** Event files: a counterexample as JSON lines. */
package io.github.witnesskit.events;
