/**
 * What the formats need beside the model, and users do not: the names around a location, and where
 * each field stands in a witness's file. Read {@link io.github.witnesskit.format.Context} first.
 */
package io.github.witnesskit.format;
