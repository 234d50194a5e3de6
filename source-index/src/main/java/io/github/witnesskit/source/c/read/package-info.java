/**
 * Reads one C file into its constructs and names. Read {@code UnitReader} first.
 *
 * <p>{@code Tokenizer} turns the file and its headers into tokens with paired brackets. {@code
 * DeclarationReader}, {@code StatementReader} and {@code ExpressionReader} read those by recursive
 * descent, without expanding macros, and skip what they do not understand.
 */
package io.github.witnesskit.source.c.read;
