package io.github.witnesskit.replay.jvm;

import io.github.witnesskit.InputException;
import io.github.witnesskit.replay.child.Script.Site;
import io.github.witnesskit.replay.run.Edits;
import io.github.witnesskit.source.JavaCall;
import io.github.witnesskit.source.JavaFile;
import io.github.witnesskit.source.JavaOutline;
import io.github.witnesskit.source.JavaStatement;
import io.github.witnesskit.source.Position;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Copies Java sources so that each nondet call and assertion tells its place. Lines are kept. */
final class JavaInstrumenter {
  private final List<Site> sites = new ArrayList<>();

  /** The places, by the numbers that the copies use. */
  List<Site> sites() {
    return sites;
  }

  /**
   * A file that does not parse stays as it is, for the compiler to judge.
   *
   * @param breaks offsets at which the copy starts a new line after all
   */
  String copy(JavaFile file, int number, Collection<Integer> breaks) throws InputException {
    String text = file.source().text().content();
    boolean untouched =
        breaks.isEmpty()
            && !text.contains("nondet")
            && !text.contains("assert")
            && !text.contains("\\u");
    JavaOutline outline = untouched ? null : file.parsed().orElse(null);
    if (outline == null) {
      return text;
    }
    Edits edits = new Edits(text);
    List<JavaStatement> assertions =
        outline.statements().stream().filter(s -> isAssertion(s, text)).toList();
    // Where one statement ends just as the next begins, the order of these insertions matters.
    for (JavaStatement assertion : assertions) {
      Position start = assertion.start();
      int site = add(new Site(number, start.line(), assertion.end().line(), start.column()));
      edits.insert(
          assertion.end().offset() + 1,
          "}catch(java.lang.AssertionError e$){throw "
              + JavaStubs.INPUTS
              + ".leaving("
              + site
              + ",e$);}");
    }
    breaks.forEach(offset -> edits.insert(offset, " \n"));
    assertions.forEach(assertion -> edits.insert(assertion.start().offset(), "try{"));
    for (JavaCall call : outline.calls()) {
      if (call.type().isPresent() && isPlain(call, text)) {
        Position close = call.close();
        int site = add(new Site(number, call.start().line(), close.line(), close.column()));
        int start = call.start().offset();
        int open = call.open().offset();
        String head = text.substring(start, open);
        int name = head.lastIndexOf(call.function());
        // A receiver such as get() must still run.
        if (head.lastIndexOf(')', name) >= 0) {
          edits.insert(start + name, JavaStubs.PLACED);
        } else {
          edits.replace(start, open, JavaStubs.INPUTS + "." + call.function());
        }
        edits.insert(close.offset(), Integer.toString(site));
      }
    }
    return edits.apply();
  }

  private int add(Site site) {
    sites.add(site);
    return sites.size() - 1;
  }

  private static boolean isAssertion(JavaStatement statement, String text) {
    int start = statement.start().offset();
    return text.startsWith("assert", start)
        && !Character.isJavaIdentifierPart(text.codePointAt(start + "assert".length()))
        && text.startsWith(";", statement.end().offset());
  }

  /** A bracket can be written as a Unicode escape, and such a call is seen as an indirect one. */
  private static boolean isPlain(JavaCall call, String text) {
    return text.startsWith("(", call.open().offset())
        && text.startsWith(")", call.close().offset());
  }
}
