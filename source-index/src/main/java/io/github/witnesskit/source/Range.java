package io.github.witnesskit.source;

/**
 * A piece of a {@link SourceText}.
 *
 * @param start its first character
 * @param end just after its last character
 */
public record Range(Position start, Position end) {
  public boolean contains(int offset) {
    return start.offset() <= offset && offset < end.offset();
  }

  public boolean contains(Range other) {
    return start.offset() <= other.start.offset() && other.end.offset() <= end.offset();
  }
}
