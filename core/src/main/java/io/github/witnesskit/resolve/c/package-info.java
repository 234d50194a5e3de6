/**
 * Chooses the constructs of a C program that a reported site can mean. Read {@code SiteLines}
 * first: {@code CallFinder} and {@code TargetFinder} look on the lines that it gives.
 */
package io.github.witnesskit.resolve.c;
