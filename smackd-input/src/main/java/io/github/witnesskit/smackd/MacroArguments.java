package io.github.witnesskit.smackd;

import io.github.witnesskit.InputException;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.c.lex.CKeywords;
import io.github.witnesskit.source.c.lex.CLexer;
import io.github.witnesskit.source.c.lex.CLexer.Kind;
import io.github.witnesskit.source.c.read.Unit;
import io.github.witnesskit.task.TaskSources;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the calls in a macro's arguments. A compiler gives them all the macro's position, so only
 * the function's name and the order of the results can tell them apart.
 */
final class MacroArguments {
  private MacroArguments() {}

  /**
   * The calls of a function in the arguments of the macro at a character, if the k-th result in one
   * use is certain to come from the k-th call. Empty otherwise, and if no macro is there.
   *
   * @param once the macros that are known to evaluate their argument once
   */
  static List<Construct.Call> calls(SourceLine line, Unit unit, String function, Set<String> once)
      throws InputException {
    Construct.Call use =
        line.character().flatMap(at -> unit.macroOrCallStartingAt(at.offset())).orElse(null);
    if (use == null) {
      return List.of();
    }
    String text = TaskSources.textOf(line.file()).content();
    CLexer lexer = new CLexer(text, use.startOffset(), use.endOffset());
    lexer.next();
    String macro = lexer.text();
    if (!lexer.next() || lexer.symbol() != '(') {
      return List.of();
    }
    List<Construct.Call> calls = new ArrayList<>();
    for (Construct.Call call : unit.outline().calls().startingIn(use.range())) {
      if (call.callee().orElse("").equals(function)) {
        if (call.isHidden() || call.startOffset() < lexer.end()) {
          return List.of(); // A macro's body can make any number of calls.
        }
        calls.add(call);
      }
    }
    if (calls.size() > 1 && !inOrder(lexer, calls, once.contains(macro))) {
      return List.of();
    }
    return calls;
  }

  /**
   * Whether the calls are made from left to right, with no step elsewhere between them, and none is
   * skipped while a later one is made.
   *
   * @param lexer stands on the macro's {@code (}
   */
  private static boolean inOrder(CLexer lexer, List<Construct.Call> calls, boolean evaluatesOnce) {
    int lastCall = calls.get(calls.size() - 1).startOffset();
    Set<String> tests = new HashSet<>();
    boolean hasNestedTest = false;
    boolean hasEarlyTest = false;
    boolean afterOtherName = false;
    int passed = 0;
    int depth = 0;
    while (lexer.next() && lexer.start() < lastCall) {
      String token = lexer.text();
      if (afterOtherName && token.equals("(")) {
        return false; // Another function or macro is called: M(f() + g(f()))
      }
      if (passed > 0 && breaksOrder(token, depth)) {
        return false;
      }
      if (CKeywords.isTest(token)) {
        tests.add(token);
        hasNestedTest |= depth != 0;
        hasEarlyTest |= passed < calls.size() - 1;
      }
      if (lexer.start() == calls.get(passed).startOffset()) {
        passed++;
        afterOtherName = false;
      } else {
        afterOtherName = lexer.kind() == Kind.WORD && !CNondetType.isNondet(token);
      }
      depth += lexer.nesting();
    }
    if (tests.isEmpty()) {
      return true;
    }
    // If M(f() && f()) is evaluated twice, the second result may come from either call.
    if (!evaluatesOnce) {
      return false;
    }
    // M(f() && f() && f()) can skip only its last calls, but M(f() && f() || f()) the middle one.
    boolean isOneChain = tests.size() == 1 && !tests.contains("?") && !hasNestedTest;
    return isOneChain || !hasEarlyTest;
  }

  /** After these, the macro or clang can go back to what stands on the left. */
  private static boolean breaksOrder(String token, int depth) {
    return switch (token) {
      case "," -> depth == 0;
      case "{", ";" -> true;
      default -> CKeywords.isAssignment(token);
    };
  }
}
