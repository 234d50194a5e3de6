package io.github.witnesskit.replay.c;

import io.github.witnesskit.replay.c.CInsertions.Stratum;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.source.CExpansion;
import io.github.witnesskit.source.CExpansion.Definition;
import io.github.witnesskit.source.CExpansion.Piece;
import io.github.witnesskit.source.Construct.Statement.Form;

/** Leads each way out of a function through one probe at its end. */
final class CEnsures {
  private static final String RESULT = CConditions.RESULT;

  private final CExpansion unit;
  private final CInsertions insertions;
  private final CVisits visits;

  CEnsures(CExpansion unit, CInsertions insertions, CVisits visits) {
    this.unit = unit;
    this.insertions = insertions;
    this.visits = visits;
  }

  void insert(Definition function, int probe) {
    int start = function.body().start();
    String tag = CInsertions.tag(new Check(probe, Check.ALWAYS));
    String visit = visits.visit(probe, start, "0, 0", function.parameters());
    if (function.isVoid()) {
      insertions.atExit(function, "__wk_exit:" + visit + ";");
    } else {
      String type =
          "__typeof__(" + function.name() + "(" + String.join(", ", function.parameters()) + "))";
      insertions.atEntry(start, tag + type + " " + RESULT + " = {0};" + CInsertions.UNTAGGED);
      insertions.atExit(function, "__wk_exit:" + visit + "; return " + RESULT + ";");
    }
    for (Piece statement : unit.statements()) {
      if (statement.form() == Form.RETURN
          && start < statement.span().start()
          && statement.span().end() < function.body().end()) {
        leave(statement, function.isVoid());
      }
    }
  }

  /** A return goes to the function's end, where no local hides a name. */
  private void leave(Piece statement, boolean isVoid) {
    if (statement.value().isEmpty()) {
      insertions.before(statement, Stratum.LEAVING, "({goto __wk_exit; (void) 0;})");
    } else {
      insertions.around(
          statement.value().get(),
          Stratum.LEAVING,
          isVoid ? "({(" : "({" + RESULT + " = (",
          "); goto __wk_exit; " + (isVoid ? "(void) 0" : RESULT) + ";})");
    }
  }
}
