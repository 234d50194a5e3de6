/**
 * Reads and writes the test cases and suites of Test-Comp, and runs nothing. Start with {@link
 * io.github.witnesskit.replay.testcomp.TestCaseReader}.
 */
package io.github.witnesskit.replay.testcomp;
