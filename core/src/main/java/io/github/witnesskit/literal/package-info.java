/** Values as text, and as the literals of Java and C. */
package io.github.witnesskit.literal;
