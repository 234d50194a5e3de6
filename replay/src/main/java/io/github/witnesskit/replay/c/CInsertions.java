package io.github.witnesskit.replay.c;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.replay.run.Edits;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.source.CExpansion;
import io.github.witnesskit.source.CExpansion.Definition;
import io.github.witnesskit.source.CExpansion.Piece;
import io.github.witnesskit.source.CExpansion.Setting;
import io.github.witnesskit.source.CExpansion.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Text to put around the spans of a preprocessed unit. It removes nothing. */
final class CInsertions {
  /** Of two insertions around one span, the earlier stratum is the outer. */
  enum Stratum {
    AFTER,
    BEFORE,
    STATEMENT,
    LEAVING,
    BRANCH,
    EVALUATION,
    ARGUMENT,
    ARITHMETIC,
    RESULT,
    ENTERING,
    SITE
  }

  private record Insertion(Span span, Stratum stratum, String open, String close) {}

  /** The file name under which the compiler reports an error in a probe's code. */
  static final Pattern TAGGED_ERROR =
      Pattern.compile("^__wk_(-?\\d+)_(-?\\d+):[\\d:]+ error: (.*)");

  static final String UNTAGGED = "\n#line 1 \"unit\"\n";

  private final CExpansion unit;
  private final List<Insertion> all = new ArrayList<>();
  private final NavigableMap<Integer, StringBuilder> prologues = new TreeMap<>();
  private final NavigableMap<Integer, Piece> inOrder = new TreeMap<>();
  private final Map<Integer, StringBuilder> epilogues = new HashMap<>();

  CInsertions(CExpansion unit) {
    this.unit = unit;
    for (Definition function : unit.functions()) {
      prologues.put(function.body().start(), new StringBuilder());
      epilogues.put(function.body().start(), new StringBuilder());
    }
    unit.statements().forEach(statement -> inOrder.put(statement.span().start(), statement));
  }

  static String tag(Check check) {
    return "\n#line 1 \"__wk_" + check.probe() + "_" + check.condition() + "\"\n";
  }

  void around(Span span, Stratum stratum, String open, String close) {
    all.add(new Insertion(span, stratum, open, close));
  }

  /** Evaluates an expression before a statement, or after a label. It adds no block around it. */
  void before(Piece statement, Stratum stratum, String expression) {
    Piece whole =
        statement.setting() == Setting.CLAUSE
            ? requireNonNull(inOrder.lowerEntry(statement.span().start())).getValue()
            : statement;
    String code =
        whole.setting() == Setting.GOVERNED
            ? "if (" + expression + ", 0); else "
            : expression + ";";
    if (whole.isLabel()) {
      around(whole.span(), stratum, "", code);
    } else {
      around(whole.span(), whole.equals(statement) ? stratum : Stratum.LEAVING, code, "");
    }
  }

  /** Declarations and statements for the start of the function around an offset. */
  void atEntry(int offset, String code) {
    requireNonNull(prologues.floorEntry(offset)).getValue().append(code);
  }

  /** Statements for when a function's body has got to its closing brace. */
  void atExit(Definition function, String code) {
    requireNonNull(epilogues.get(function.body().start())).append(code);
  }

  String apply() {
    for (Definition function : unit.functions()) {
      int start = function.body().start();
      around(
          function.body(), Stratum.AFTER, "{" + prologues.get(start), epilogues.get(start) + "}");
    }
    all.sort(
        Comparator.comparingInt((Insertion each) -> each.span.start())
            .thenComparingInt(each -> -each.span.end())
            .thenComparing(Insertion::stratum));
    Edits edits = new Edits(unit.text());
    for (int i = all.size() - 1; i >= 0; i--) {
      edits.insert(all.get(i).span.end(), all.get(i).close);
    }
    all.forEach(each -> edits.insert(each.span.start(), " " + each.open));
    return CArguments.move(edits.apply());
  }
}
