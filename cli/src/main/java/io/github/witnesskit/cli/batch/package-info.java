/**
 * Validates many witnesses and reports on them, for {@code validate --batch}. It knows no option
 * and no command. Start with {@link io.github.witnesskit.cli.batch.Batch}.
 */
package io.github.witnesskit.cli.batch;
