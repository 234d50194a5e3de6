/**
 * Makes a witness and writes its files: completes the metadata, resolves, lints, and writes each
 * format. Read {@link io.github.witnesskit.write.WitnessMaker} first.
 */
package io.github.witnesskit.write;
