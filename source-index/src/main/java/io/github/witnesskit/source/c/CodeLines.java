package io.github.witnesskit.source.c;

import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.c.lex.CLexer;
import io.github.witnesskit.source.c.lex.CLexer.Kind;
import java.util.BitSet;

/** Finds the lines of a C source that have code. */
public final class CodeLines {
  private CodeLines() {}

  /** The lines on which a token starts that is in no directive, and not under {@code #if 0}. */
  public static BitSet in(SourceText text) {
    BitSet lines = new BitSet();
    CLexer lexer = new CLexer(text.content());
    while (lexer.nextLive()) {
      if (lexer.kind() != Kind.DIRECTIVE) {
        lines.set(text.position(lexer.start()).line());
      }
    }
    return lines;
  }
}
