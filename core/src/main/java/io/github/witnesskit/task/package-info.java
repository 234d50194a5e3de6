/**
 * A task's files and values, between the model and the source index, which know nothing of each
 * other. Start with {@link io.github.witnesskit.task.TaskSources}.
 */
package io.github.witnesskit.task;
