package io.github.witnesskit.resolve.c;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.c.CFacts;
import io.github.witnesskit.source.c.lex.CLexer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the lines of a C program that a reported site can mean. Safe for several threads. */
public final class SiteLines {
  private final CFacts program;

  public SiteLines(CFacts program) {
    this.program = program;
  }

  /**
   * At least one line.
   *
   * @throws InputException if the site means none, with the reason
   */
  public List<SourceLine> required(CallSite site) throws InputException, SourceException {
    List<SourceLine> lines = existing(site);
    if (!lines.isEmpty()) {
      return lines;
    }
    if (program.knows(site.place().file())) {
      throw new InputException(Code.UNLOCATED, site.place(), "the source has no such line");
    }
    throw new InputException(Code.UNLOCATED, site.place(), "this names no single file of the task");
  }

  /** Like {@link #required}, but empty if the site means none. */
  public List<SourceLine> existing(CallSite site) throws InputException, SourceException {
    if (site instanceof CallSite.InDebugInfo compiled) {
      return presumed(compiled);
    }
    return physical(site.place());
  }

  /** The line as an editor counts it, whatever markers say. */
  private List<SourceLine> physical(Place place) throws InputException, SourceException {
    SourceFile file = program.sources().named(place.file()).orElse(null);
    if (file == null || place.line() < 1) {
      return List.of();
    }
    SourceText text;
    try {
      text = file.text();
    } catch (SourceException e) {
      if (e.kind() != SourceException.Kind.LIMIT) {
        throw e;
      }
      // In a file that is too large to read, any line may exist.
      return List.of(new SourceLine(file, place.line(), Optional.empty()));
    }
    if (!text.hasLine(place.line())) {
      return List.of();
    }
    return List.of(new SourceLine(file, place.line(), text.position(place.line(), place.column())));
  }

  /** Where markers give several lines one number, prefers those with a token at the column. */
  private List<SourceLine> presumed(CallSite.InDebugInfo site)
      throws InputException, SourceException {
    List<SourceLine> lines =
        program.presumedLines(site.file(), site.line(), site.byteColumn().orElse(0));
    List<SourceLine> exact = new ArrayList<>();
    for (SourceLine line : lines) {
      if (pointsAtToken(line)) {
        exact.add(line);
      }
    }
    if (exact.isEmpty()) {
      exact = lines;
    }
    if (exact.size() > 1 && site.callee().isPresent()) {
      return calling(site.callee().get(), exact);
    }
    return exact;
  }

  /** The lines that may call a function, or all if none does. */
  private List<SourceLine> calling(String function, List<SourceLine> lines) throws SourceException {
    List<SourceLine> found = new ArrayList<>();
    for (SourceLine line : lines) {
      List<Construct.Call> calls = callsAt(line, program.unit(line.file()).outline());
      if (line.character().isPresent()) {
        // In f(g()), the position of g is no call of f. That of a macro is one of each that it
        // makes.
        int offset = line.character().get().offset();
        calls =
            calls.stream()
                .filter(call -> call.startOffset() == offset || call.callee().isEmpty())
                .toList();
      }
      if (calls.stream().anyMatch(call -> mayCall(call, function))) {
        found.add(line);
      }
    }
    return found.isEmpty() ? lines : found;
  }

  /** Whether a call can be that of the callee which a site names, if it names one. */
  public static boolean fitsCallee(Construct.Call call, CallSite site) {
    if (site instanceof CallSite.InDebugInfo compiled && compiled.callee().isPresent()) {
      return mayCall(call, compiled.callee().get());
    }
    return true;
  }

  private static boolean mayCall(Construct.Call call, String function) {
    return call.callee().isEmpty() || call.callee().get().equals(function);
  }

  /** The calls around a line's character, or without one all that touch the line. */
  static List<Construct.Call> callsAt(SourceLine line, Outline outline) {
    if (line.character().isPresent()) {
      return outline.calls().around(line.character().get().offset());
    }
    return outline.calls().touching(line.number());
  }

  private static boolean pointsAtToken(SourceLine line) throws InputException, SourceException {
    if (line.character().isEmpty()) {
      return false;
    }
    String text = line.file().text().content();
    int offset = line.character().get().offset();
    char character = text.charAt(offset);
    if (offset > 0 && CLexer.isWordPart(character)) {
      return !CLexer.isWordPart(text.charAt(offset - 1));
    }
    return character > ' ';
  }
}
