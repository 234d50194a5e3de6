package io.github.witnesskit.lint;

import static io.github.witnesskit.text.Printable.excerpt;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.c.read.NameTable;
import io.github.witnesskit.source.expression.PureExpression;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Warns of the names, members and tags that a C task seems not to have. These are no errors, as a
 * header that was not read may declare anything.
 */
final class DoubtfulNames {
  private final CTaskIndex index;

  DoubtfulNames(CTaskIndex index) {
    this.index = index;
  }

  /** Takes an expression without errors, and what its names mean at its place. */
  void check(
      PureExpression expression,
      Function<String, Meaning> names,
      Place place,
      Diagnostics findings) {
    for (String name : expression.names()) {
      checkName(name, names.apply(name), place, findings);
    }
    for (String part : expression.parts()) {
      if (!mayHoldOfAnyFile(file -> file.mayHavePart(part))) {
        findings.warning(
            Code.UNKNOWN_NAME,
            place,
            "the program spells no member or tag " + excerpt(part) + "; name one that it has");
      }
    }
  }

  void checkName(String name, Meaning meaning, Place place, Diagnostics findings) {
    if (meaning == Meaning.OUT_OF_SCOPE) {
      findings.warning(
          Code.UNKNOWN_NAME,
          place,
          "the program declares "
              + excerpt(name)
              + " only out of this scope; name a variable that is in scope");
    } else if (meaning == Meaning.UNKNOWN && !mayHoldOfAnyFile(file -> file.mayHaveName(name))) {
      findings.warning(
          Code.UNKNOWN_NAME,
          place,
          "neither the program nor a standard header has "
              + excerpt(name)
              + "; name a variable that is in scope");
    }
  }

  /** Whether some scope of the task may have a name. */
  boolean mayBeDeclared(String name) {
    return mayHoldOfAnyFile(file -> file.declares(name));
  }

  private boolean mayHoldOfAnyFile(Predicate<NameTable> test) {
    try {
      for (SourceFile file : index.sources().files()) {
        if (test.test(index.unit(file).names())) {
          return true;
        }
      }
      return false;
    } catch (InputException unreadable) {
      return true;
    }
  }
}
