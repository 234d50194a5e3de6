package io.github.witnesskit.source;

import static io.github.witnesskit.source.CScope.NO_UNIT;

import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.source.CLexer.Kind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Reads the tokens of a C source once, and keeps the {@link COutline}. */
final class COutliner {
  private static final int NONE = -1;

  /** Where an {@code #if} began. Each branch starts there, so that its brackets count once. */
  private record Branching(CScope scope, int bodyStart, int bodyDepth) {}

  private final String name;
  private final SourceText text;
  private final CLexer lexer;
  private final CMacros macros;
  private final CCallCollector calls;
  private final NavigableMap<Integer, COutline.Function> functions = new TreeMap<>();
  private final Deque<Branching> conditions = new ArrayDeque<>();
  private final IntStream.Builder stretches = IntStream.builder();
  private final IntStream.Builder units = IntStream.builder();
  private CScope scope = new CScope(CScope.Kind.FILE, null);
  private int latestUnit = NO_UNIT;

  private String function = "";
  private int parametersDepth = NONE;
  private int bodyStart = NONE;
  private int bodyDepth;

  private String wordBefore = "";
  private char symbolBefore;
  private Kind kindBefore = Kind.END;

  /** A function's name can stand in parentheses, as in {@code T (f)(void)}. */
  private String wordBeforeClose = "";

  /** The plain variable that the latest tokens name, as in {@code x} or {@code x =}. */
  private String variable = "";

  COutliner(String name, SourceText text, CMacros macros) {
    this.macros = macros;
    this.name = name;
    this.text = text;
    lexer = new CLexer(text.content());
    calls = new CCallCollector(text, macros);
  }

  COutline outline() throws InputException {
    while (CLiveTokens.next(lexer)) {
      if (lexer.kind() == Kind.DIRECTIVE) {
        directive(lexer.directive());
        continue;
      }
      String word = lexer.kind() == Kind.WORD ? lexer.text() : "";
      if (lexer.nesting() < 0) {
        close();
      } else {
        take(word);
      }
      if (lexer.symbol() != '=') {
        boolean member = kindBefore == Kind.PUNCTUATOR && "\0.*".indexOf(symbolBefore) >= 0;
        variable = member ? "" : word;
      }
      wordBefore = word;
      symbolBefore = lexer.symbol();
      kindBefore = lexer.kind();
    }
    return new COutline(
        calls.calls,
        functions,
        calls.declared,
        stretches.build().toArray(),
        units.build().toArray());
  }

  private void directive(CLexer directive) {
    switch (directive.text()) {
      case "if", "ifdef", "ifndef" ->
          conditions.push(new Branching(scope.copy(), bodyStart, bodyDepth));
      case "else", "elif", "elifdef", "elifndef" -> {
        if (!conditions.isEmpty()) {
          scope = conditions.element().scope.copy();
          bodyStart = conditions.element().bodyStart;
          bodyDepth = conditions.element().bodyDepth;
        }
      }
      case "endif" -> conditions.poll();
      default -> macros.take(directive);
    }
  }

  private void take(String word) throws InputException {
    scope.take(lexer.start(), word, lexer.symbol());
    mark(bodyStart == NONE ? NO_UNIT : scope.unit());
    if (lexer.nesting() > 0) {
      open();
    } else if (!word.isEmpty() && scope.declares()) {
      calls.declare(word, lexer, scope.statement());
    } else if (!word.isEmpty() && bodyStart != NONE && scope.evaluated) {
      calls.use(word, lexer, scope.depth, symbolBefore == '=' ? variable : "");
    }
  }

  private void open() throws InputException {
    CScope outer = scope;
    if (outer.depth == Limits.C_DEPTH) {
      Position at = text.position(lexer.start());
      Place place = new Place(name, at.line(), at.column());
      throw Limits.exceeded(place, "the nesting", Limits.C_DEPTH, "brackets");
    }
    scope = outer.open(lexer.symbol(), wordBefore, symbolBefore);
    if (bodyStart != NONE) {
      return;
    }
    if (scope.kind == CScope.Kind.BLOCK && kindBefore == Kind.STRING) {
      scope = new CScope(CScope.Kind.FILE, outer); // extern "C" {
    } else if (scope.kind == CScope.Kind.BLOCK) {
      bodyStart = lexer.start();
      bodyDepth = scope.depth;
    } else if (lexer.symbol() == '(' && parametersDepth == NONE) {
      // Names within parameters and attributes are not the function's.
      String callee = symbolBefore == ')' ? wordBeforeClose : wordBefore;
      boolean named = CScope.isName(callee);
      function = named ? callee : function;
      parametersDepth = named || wordBefore.startsWith("__") ? scope.depth : NONE;
    }
  }

  private void close() {
    CScope inner = scope;
    wordBeforeClose = wordBefore;
    if (inner.outer == null) {
      return;
    }
    scope = inner.outer;
    calls.close(lexer, scope.depth);
    parametersDepth = inner.depth <= parametersDepth ? NONE : parametersDepth;
    if (bodyStart != NONE && inner.depth == bodyDepth) {
      functions.put(bodyStart, new COutline.Function(function, bodyStart, lexer.start()));
      bodyStart = NONE;
      mark(function.equals("main") ? lexer.start() : NO_UNIT);
    } else {
      mark(bodyStart == NONE ? NO_UNIT : scope.unit());
    }
  }

  private void mark(int unit) {
    if (unit != latestUnit) {
      stretches.add(lexer.start());
      units.add(unit);
      latestUnit = unit;
    }
  }
}
