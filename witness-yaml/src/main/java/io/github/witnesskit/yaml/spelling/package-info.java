/** How the format spells its words, for reading and for writing. Read {@code Spelling} first. */
package io.github.witnesskit.yaml.spelling;
