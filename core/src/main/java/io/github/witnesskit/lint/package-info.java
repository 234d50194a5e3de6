/** The rules that a witness must meet in every format, alone and against its sources. */
package io.github.witnesskit.lint;
