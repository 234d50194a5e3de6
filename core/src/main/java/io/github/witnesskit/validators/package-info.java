/**
 * Says which validators cannot use a valid witness. Read {@link
 * io.github.witnesskit.validators.ValidatorLimit} first.
 */
package io.github.witnesskit.validators;
