/**
 * The source index of a Java task, on JavaParser. One walk of a file's tree makes its constructs.
 * Names are resolved on the tree, across the task's files, only when a question needs that.
 */
package io.github.witnesskit.source.java;
