package io.github.witnesskit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.EventFile;
import io.github.witnesskit.Invariants;
import io.github.witnesskit.Proof;
import io.github.witnesskit.ReportedProof;
import io.github.witnesskit.Task;
import io.github.witnesskit.testing.Arbitrary;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A program, and stored and arbitrary proofs of it as event files. */
final class Proofs {
  static final Path STORED = Path.of("src/test/resources/stored/0.3.0/events-3.jsonl");

  static final String SOURCE =
      """
      extern void abort(void);
      void reach_error(void) { abort(); }
      int next(int v) { return v + 1; }
      int main(void) {
        int i = 0;
        while (i < 9)
          i = next(i);
        return 0;
      }
      """;

  private Proofs() {}

  static ReportedProof arbitrary(Task task, Arbitrary any) {
    Invariants proof = Invariants.of(task);
    for (int parts = any.below(10); parts > 0; parts--) {
      CallSite site = arbitrarySite(any);
      String[] labels = Stream.generate(any::text).limit(any.below(3)).toArray(String[]::new);
      String name = any.oneOf(List.of("g", "_x1", "größe", "$"));
      String type = any.oneOf(List.of("int", "unsigned long *", "char[4]"));
      switch (any.below(9)) {
        case 0 -> proof.loop(any.text(), site, labels);
        case 1 -> proof.location(any.text(), site, labels);
        case 2 -> proof.loopTransition(any.text(), site, labels);
        case 3 -> proof.locationTransition(any.text(), site, labels);
        case 4 -> proof.contract(any.text(), "1" + any.text(), site, labels);
        case 5 -> proof.contract("1" + any.text(), "", site, labels);
        case 6 -> proof.ghost(type, name, any.text());
        case 7 -> proof.update(name, any.text(), site);
        default -> proof.predicate(name, any.text(), new Proof.Parameter(name, type));
      }
    }
    return proof.reported();
  }

  private static CallSite arbitrarySite(Arbitrary any) {
    return switch (any.below(3)) {
      case 0 -> CallSite.inFile("f" + any.text(), any.below(99), any.below(3));
      case 1 -> CallSite.inDebugInfo("f" + any.text(), any.below(99), any.below(3));
      default -> CallSite.inClass("a.Main$1", null, any.below(99)).inMethod(any.text());
    };
  }

  static String text(ReportedProof proof) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    EventFile.write(proof, out);
    return out.toString(UTF_8);
  }

  static ReportedProof readBack(ReportedProof proof) throws IOException {
    return (ReportedProof)
        EventFile.readEither(new ByteArrayInputStream(text(proof).getBytes(UTF_8)), "written");
  }

  /** The parts without their origins. */
  static List<Object> contents(ReportedProof proof) {
    List<Object> contents = new ArrayList<>();
    for (ReportedProof.Part part : proof.parts()) {
      if (part instanceof ReportedProof.ClaimAt at) {
        contents.add(List.of(at.claim(), at.site()));
      } else if (part instanceof ReportedProof.GhostVariable declared) {
        contents.add(declared.ghost());
      } else {
        contents.add(((ReportedProof.NamedPredicate) part).predicate());
      }
    }
    return contents;
  }
}
