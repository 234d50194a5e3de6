package io.github.witnesskit.source.c.smack;

import io.github.witnesskit.InputException;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.c.CKeywords;
import io.github.witnesskit.source.c.CLexer;
import io.github.witnesskit.source.c.CLexer.Kind;
import io.github.witnesskit.source.c.read.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Finds the calls in a macro's arguments. A compiler gives them all the macro's position, so only
 * the function's name and the order of the results can tell them apart.
 */
public final class MacroArguments {
  private MacroArguments() {}

  /**
   * The calls of a function in the arguments of the macro at a character, if the k-th result in one
   * use is certain to come from the k-th call. Empty otherwise, and if no macro is there.
   *
   * @param once the macros that are known to evaluate their argument once
   */
  public static List<Construct.Call> calls(
      SourceLine line, Unit unit, String function, Set<String> once) throws InputException {
    Construct.Call use =
        line.character().flatMap(at -> unit.macroOrCallStartingAt(at.offset())).orElse(null);
    if (use == null) {
      return List.of();
    }
    String text = line.file().text().content();
    CLexer lexer = new CLexer(text, use.range().start().offset(), use.range().end().offset());
    lexer.next();
    String macro = lexer.text();
    if (!lexer.next() || lexer.symbol() != '(') {
      return List.of();
    }
    List<Construct.Call> calls = new ArrayList<>();
    for (Construct.Call call : unit.outline().calls().startingIn(use.range())) {
      if (call.callee().orElse("").equals(function)) {
        if (call.isHidden() || start(call) < lexer.end()) {
          return List.of(); // A macro's body can make any number of calls.
        }
        calls.add(call);
      }
    }
    return calls.size() < 2 || inOrder(lexer, calls, once.contains(macro)) ? calls : List.of();
  }

  /**
   * Whether the calls are made from left to right, with no step elsewhere between them, and none is
   * skipped while a later one is made.
   *
   * @param lexer stands on the macro's {@code (}
   * @param once whether the macro evaluates its argument once, so that the last calls may be
   *     skipped
   */
  private static boolean inOrder(CLexer lexer, List<Construct.Call> calls, boolean once) {
    int last = start(calls.get(calls.size() - 1));
    boolean skipsEarly = false;
    boolean oneChain = true;
    String chain = "";
    boolean afterName = false;
    int passed = 0;
    for (int depth = 0; lexer.next() && lexer.start() < last; depth += lexer.nesting()) {
      String token = lexer.text();
      // After these, clang can go back to an operand on the left.
      boolean backwards = CKeywords.isAssignment(token) || token.equals("{") || token.equals(";");
      if ((token.equals("(") && afterName)
          || (passed > 0 && ((token.equals(",") && depth == 0) || backwards))) {
        return false;
      }
      if (CKeywords.isTest(token)) {
        if (!once) {
          return false;
        }
        skipsEarly |= passed < calls.size() - 1;
        oneChain &= depth == 0 && !token.equals("?") && (chain.isEmpty() || chain.equals(token));
        chain = token;
      }
      boolean own = lexer.start() == start(calls.get(passed));
      passed += own ? 1 : 0;
      afterName = lexer.kind() == Kind.WORD && !own && !CNondetType.isNondet(token);
    }
    return !skipsEarly || oneChain;
  }

  private static int start(Construct.Call call) {
    return call.range().start().offset();
  }
}
