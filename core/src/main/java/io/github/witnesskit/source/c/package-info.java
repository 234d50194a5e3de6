/**
 * The source index for C, preprocessed or not. {@code CTokenizer} turns a file and the task's
 * headers into tokens with paired brackets. {@code CDeclarations}, {@code CStatements} and {@code
 * CExpressions} read those by recursive descent, without expanding macros, and skip what they do
 * not understand.
 */
package io.github.witnesskit.source.c;
