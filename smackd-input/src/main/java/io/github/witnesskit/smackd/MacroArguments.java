package io.github.witnesskit.smackd;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.InputException;
import io.github.witnesskit.source.CCall;
import io.github.witnesskit.source.CLexer;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.CSources.Spot;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Finds the calls in a macro's arguments. In a trace they all have the macro's position, so only
 * the function's name and the order of the values can tell them apart.
 */
final class MacroArguments {
  /** SMACK's macros, which evaluate their argument once. */
  private static final Set<String> ONCE = Set.of("assert", "assume");

  /** After these, clang can go back to an operand on the left. */
  private static final Set<String> BACKWARDS =
      Set.of("=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "{", ";");

  private MacroArguments() {}

  /**
   * The calls of a function in the arguments of the macro at a spot, if the k-th value of one use
   * is certain to come from the k-th call. Empty otherwise, and if no macro is there.
   */
  static List<CallSite> calls(Spot spot, String function) throws InputException {
    SourceFile source = spot.file().source();
    String text = source.text().content();
    int start = spot.character().map(Position::offset).orElse(text.length());
    CLexer lexer = new CLexer(text, start, text.length());
    lexer.next();
    String macro = lexer.text();
    if (macro.equals(function) || !lexer.next() || lexer.symbol() != '(') {
      return List.of();
    }
    int open = lexer.end();
    int depth = 1;
    while (depth > 0 && lexer.next()) {
      depth += lexer.nesting();
    }
    List<Position> calls = new ArrayList<>();
    for (CCall call : spot.file().outline().calls(start, lexer.end())) {
      if (call.function().equals(function)) {
        if (call.form() == CCall.Form.HIDDEN || call.start().offset() < open) {
          return List.of(); // A macro's body can make any number of calls.
        }
        calls.add(call.start());
      }
    }
    return calls.size() > 1 && !inOrder(text, open, calls, ONCE.contains(macro))
        ? List.of()
        : calls.stream()
            .<CallSite>map(at -> CallSite.inFile(source.name(), at.line(), at.column()))
            .toList();
  }

  /**
   * Whether the calls are made from left to right, with no step elsewhere between them, and none is
   * skipped while a later one is made.
   *
   * @param once whether the macro evaluates its argument once, so that the last calls may be
   *     skipped
   */
  private static boolean inOrder(String text, int open, List<Position> calls, boolean once) {
    CLexer lexer = new CLexer(text, open, calls.get(calls.size() - 1).offset());
    boolean skipsEarly = false;
    boolean oneChain = true;
    char chain = 0;
    boolean afterName = false;
    int passed = 0;
    for (int depth = 0; lexer.next(); depth += lexer.nesting()) {
      char symbol = lexer.symbol();
      if ((symbol == '(' && afterName)
          || (passed > 0 && ((symbol == ',' && depth == 0) || BACKWARDS.contains(lexer.text())))) {
        return false;
      }
      if (symbol == '?'
          || text.startsWith("&&", lexer.start())
          || text.startsWith("||", lexer.start())) {
        if (!once) {
          return false;
        }
        skipsEarly |= passed < calls.size() - 1;
        oneChain &= depth == 0 && symbol != '?' && (chain == 0 || chain == symbol);
        chain = symbol;
      }
      boolean own = lexer.start() == calls.get(passed).offset();
      passed += own ? 1 : 0;
      afterName = lexer.kind() == CLexer.Kind.WORD && !own && !CNondetType.isNondet(lexer.text());
    }
    return !skipsEarly || oneChain;
  }
}
