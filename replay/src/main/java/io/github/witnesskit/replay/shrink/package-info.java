/** Makes the values of a failing run fewer and simpler, in either language. */
package io.github.witnesskit.replay.shrink;
