package io.github.witnesskit.replay.c;

import io.github.witnesskit.InputException;
import io.github.witnesskit.replay.child.Script.Site;
import io.github.witnesskit.replay.run.Edits;
import io.github.witnesskit.source.CCall;
import io.github.witnesskit.source.CFile;
import io.github.witnesskit.source.COutline;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Copies C sources so that each call of a nondet function or {@code reach_error} tells its place.
 * Lines are kept. A preprocessed source can include nothing, so each insertion declares what it
 * uses.
 */
final class CInstrumenter {
  /** A statement expression, since a compiler may interleave the operands of a comma. */
  private static final String ENTER =
      "({int __witnesskit_enter(int);void __witnesskit_leave(int*);"
          + "int __witnesskit __attribute__((cleanup(__witnesskit_leave)))=__witnesskit_enter(";

  private static final String ERROR = "{void __witnesskit_error(void);__witnesskit_error();}";
  private static final Pattern DEFINITION =
      Pattern.compile("\\b" + CCall.REACH_ERROR + "\\s*+\\([^;{}]{0,200}+\\{");

  private final boolean macros;
  private final List<Site> sites = new ArrayList<>();

  /** Whether to wrap the macros that hide a call. That breaks one that is no expression. */
  CInstrumenter(boolean macros) {
    this.macros = macros;
  }

  /** The places; the copies count them from 1. */
  List<Site> sites() {
    return sites;
  }

  String copy(CFile file, int number) throws InputException {
    String text = file.source().text().content();
    COutline outline = file.outline();
    Edits edits = new Edits(text);
    for (Matcher head = DEFINITION.matcher(text); head.find(); ) {
      int open = head.end() - 1;
      if (outline
          .functionAt(open)
          .filter(f -> f.open() == open && f.name().equals(CCall.REACH_ERROR))
          .isPresent()) {
        edits.insert(head.end(), ERROR);
      }
    }
    for (CCall call : outline.calls()) {
      boolean hidden = call.form() == CCall.Form.HIDDEN;
      if (macros || !hidden) {
        int column = call.isNondet() ? hidden ? 0 : call.end().column() : call.start().column();
        sites.add(new Site(number, call.start().line(), call.end().line(), column));
        edits.insert(
            call.start().offset(),
            ENTER + sites.size() + ");" + (call.isNondet() || hidden ? "" : ERROR));
        edits.insert(call.end().offset() + 1, ";})");
      }
    }
    return edits.apply();
  }
}
