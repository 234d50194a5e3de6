package io.github.witnesskit.source.c.read;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;

/** What was read of one C file. */
public final class Unit {
  private final Outline outline;
  private final NameTable names;
  private final Map<Integer, Construct.Call> possibleMacros;
  private final boolean hasUnknownHeader;

  Unit(
      Outline outline,
      NameTable names,
      Map<Integer, Construct.Call> possibleMacros,
      boolean hasUnknownHeader) {
    this.hasUnknownHeader = hasUnknownHeader;
    this.outline = outline;
    this.names = names;
    this.possibleMacros = Collections.unmodifiableMap(possibleMacros);
  }

  public Outline outline() {
    return outline;
  }

  public NameTable names() {
    return names;
  }

  /** Whether a header that is not the system's was not read, so that any name may be its macro. */
  public boolean hasUnknownHeader() {
    return hasUnknownHeader;
  }

  /**
   * By their offsets, the uses of names that are macros, or may be those of an unread header. Each
   * is given as the nondet call that it would hide, with the macro's name as its callee.
   */
  public Map<Integer, Construct.Call> possibleMacros() {
    return possibleMacros;
  }

  /** The possible macro that starts at an offset, or else the innermost call that does. */
  public Optional<Construct.Call> macroOrCallStartingAt(int offset) {
    Construct.Call macro = possibleMacros.get(offset);
    if (macro != null) {
      return Optional.of(macro);
    }
    Optional<Construct.Call> call = outline.calls().innermost(offset);
    if (call.isPresent() && call.get().startOffset() == offset) {
      return call;
    }
    return Optional.empty();
  }
}
