/**
 * Tells what a piece of Java code may raise, call or create, and where a throwable may be thrown or
 * caught. Read {@code Throwing} first.
 */
package io.github.witnesskit.source.java.throwing;
