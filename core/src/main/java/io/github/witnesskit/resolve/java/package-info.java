/**
 * Chooses among the places of a Java program for what a verifier reports. Read {@code SiteLines}
 * first, which finds the line; then {@code ValueSites} for a value, and {@code Targets} for a
 * violation.
 */
package io.github.witnesskit.resolve.java;
