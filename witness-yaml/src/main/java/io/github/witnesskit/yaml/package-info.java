/** YAML witnesses, and SV-COMP task definitions. */
package io.github.witnesskit.yaml;
