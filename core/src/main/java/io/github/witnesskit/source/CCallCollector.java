package io.github.witnesskit.source;

import io.github.witnesskit.source.CCall.Form;
import io.github.witnesskit.source.CLexer.Kind;
import io.github.witnesskit.source.CMacros.Callee;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Collects the {@link CCall}s of a source, and the types of its nondet functions. */
final class CCallCollector {
  private static final int LONGEST_TYPE = 200;

  /** A call whose {@code )} is still to come, and the depth of the brackets around it. */
  private record Open(Callee callee, int start, int depth, String variable) {}

  final NavigableMap<Integer, CCall> calls = new TreeMap<>();
  final Map<String, CNondetType> declared = new HashMap<>();

  private final SourceText text;
  private final CMacros macros;
  private final Deque<Open> open = new ArrayDeque<>();

  CCallCollector(SourceText text, CMacros macros) {
    this.macros = macros;
    this.text = text;
  }

  /**
   * Takes a word that is used in a function.
   *
   * @param variable the one that is assigned just before it, or else empty
   */
  void use(String word, CLexer at, int depth, String variable) {
    Callee callee = macros.callee(word);
    if (callee != null && symbolAfter(at) == '(') {
      open.push(new Open(callee, at.start(), depth, callee.form() == Form.HIDDEN ? "" : variable));
    } else if (callee != null && callee.form() != Form.DIRECT) {
      add(new Open(new Callee(callee.function(), Form.HIDDEN), at.start(), depth, ""), at);
    }
  }

  /** Takes a word that is declared by what starts at an offset. */
  void declare(String word, CLexer at, int declaration) {
    if (CNondetType.isNondet(word) && at.start() - declaration < LONGEST_TYPE) {
      List<String> tokens = new ArrayList<>();
      CLexer type = new CLexer(text.content(), declaration, at.start());
      while (type.next()) {
        tokens.add(type.text());
      }
      CNondetType.spelled(tokens).ifPresent(known -> declared.put(word, known));
    }
  }

  /** Takes a closing bracket, and the depth outside it. */
  void close(CLexer at, int depth) {
    while (!open.isEmpty() && open.element().depth >= depth) {
      Open call = open.pop();
      if (call.depth == depth && at.symbol() == ')') {
        add(call, at);
      }
    }
  }

  private void add(Open call, CLexer last) {
    boolean assigned = !call.variable.isEmpty() && ";,)".indexOf(symbolAfter(last)) >= 0;
    calls.put(
        call.start,
        new CCall(
            call.callee.function(),
            call.callee.form(),
            text.position(call.start),
            text.position(last.end() - 1),
            assigned ? Optional.of(call.variable) : Optional.empty()));
  }

  private char symbolAfter(CLexer token) {
    CLexer ahead = new CLexer(text.content(), token.end(), text.content().length());
    do {
      ahead.next();
    } while (ahead.kind() == Kind.DIRECTIVE);
    return ahead.symbol();
  }
}
