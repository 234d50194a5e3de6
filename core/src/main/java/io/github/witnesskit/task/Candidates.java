package io.github.witnesskit.task;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceLine;
import java.util.List;

/**
 * The constructs that a verifier's report can mean.
 *
 * @param line where the report points
 * @param constructs in the order of the text. Empty if the source does not show the one that is
 *     meant: it does not parse, or the call is made through a method reference
 */
public record Candidates<T extends Construct>(SourceLine line, List<T> constructs) {}
