/**
 * The API for YAML witnesses, SV-COMP task definitions and the result folders of verifiers. Read
 * {@link io.github.witnesskit.yaml.YamlFormat} first. The packages below do the work, and use
 * nothing of this one.
 */
package io.github.witnesskit.yaml;
