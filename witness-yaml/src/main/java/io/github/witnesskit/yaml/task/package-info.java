/**
 * Reads task definitions, and finds the result folders that are named after them. Read {@code
 * TaskDefinitionReader} first.
 */
package io.github.witnesskit.yaml.task;
