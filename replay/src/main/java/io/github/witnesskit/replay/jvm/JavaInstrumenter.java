package io.github.witnesskit.replay.jvm;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.child.Script.Site;
import io.github.witnesskit.replay.run.Edits;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.JavaIndex;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Range;
import io.github.witnesskit.source.SourceFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Copies Java sources so that each nondet call and assertion tells its place. Lines are kept. */
final class JavaInstrumenter {
  private final JavaIndex index;
  private final List<Site> sites = new ArrayList<>();

  JavaInstrumenter(JavaIndex index) {
    this.index = index;
  }

  /** The places, by the numbers that the copies use. */
  List<Site> sites() {
    return sites;
  }

  /**
   * A file that does not parse stays as it is, for the compiler to judge.
   *
   * @param breaks offsets at which the copy starts a new line after all
   */
  String copy(SourceFile file, int number, Collection<Integer> breaks) throws InputException {
    String text = file.text().content();
    boolean untouched = breaks.isEmpty() && !index.mayReadOrAssert(file);
    Outline outline = untouched ? null : JavaProgram.parsed(index, file).orElse(null);
    if (outline == null) {
      return text;
    }
    Edits edits = new Edits(text);
    List<Range> assertions =
        outline.statements().all().stream()
            .filter(statement -> statement.form() == Construct.Statement.Form.ASSERT)
            .map(Construct::range)
            .toList();
    // Where one statement ends just as the next begins, the order of these insertions matters.
    for (Range assertion : assertions) {
      Position start = assertion.start();
      int site = add(new Site(number, start.line(), assertion.end().line(), start.column()));
      edits.insert(
          assertion.end().offset(),
          "}catch(java.lang.AssertionError e$){throw "
              + JavaStubs.INPUTS
              + ".leaving("
              + site
              + ",e$);}");
    }
    breaks.forEach(offset -> edits.insert(offset, " \n"));
    assertions.forEach(assertion -> edits.insert(assertion.start().offset(), "try{"));
    for (Construct.Call call : outline.calls().all()) {
      Value.Type type = JavaSteps.typeOf(call).orElse(null);
      Range name = type == null ? null : index.nameOf(call).orElse(null);
      if (type != null && name != null) {
        Position start = call.range().start();
        Position close = call.anchor();
        int site = add(new Site(number, start.line(), close.line(), close.column()));
        // A receiver such as get() must still run.
        if (outline.calls().startingIn(call.range()).stream()
            .anyMatch(other -> other.anchor().offset() < name.start().offset())) {
          edits.insert(name.start().offset(), JavaStubs.PLACED);
        } else {
          edits.replace(
              start.offset(), name.end().offset(), JavaStubs.INPUTS + "." + type.function());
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
}
