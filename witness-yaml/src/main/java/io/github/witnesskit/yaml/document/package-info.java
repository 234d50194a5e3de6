/**
 * Walks any YAML document within limits, and knows nothing of witnesses. Read {@code Walker} first.
 */
package io.github.witnesskit.yaml.document;
