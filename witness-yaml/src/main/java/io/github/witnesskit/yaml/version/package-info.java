/**
 * What each version of the format has, and what a witness uses of it. Read {@code Feature} first.
 */
package io.github.witnesskit.yaml.version;
