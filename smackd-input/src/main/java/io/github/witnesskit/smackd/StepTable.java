package io.github.witnesskit.smackd;

import io.github.witnesskit.CallSite;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.RandomAccess;

/**
 * The steps of a trace, in about 24 bytes each and the text of their values. File names are kept
 * once, and so is the <i>shape</i> of a description: what is left without the values after each
 * {@code =}. Only the reader appends.
 */
final class StepTable extends AbstractList<Step> implements RandomAccess {
  static final int NO_THREAD = -1;

  private static final int BLOCK_STEPS = 1024;
  private static final int THREAD = 0;
  private static final int FILE = 1;
  private static final int LINE = 2;
  private static final int COLUMN = 3;
  private static final int SHAPE = 4;
  private static final int VALUES = 5;
  private static final int FIELDS = 6;

  /** Blocks are never copied, so that a growing table needs no more than its own size. */
  private static final class Block {
    private final int[] fields = new int[BLOCK_STEPS * FIELDS];

    /** Each value, and a comma. */
    private final StringBuilder values = new StringBuilder();
  }

  private final List<Block> blocks = new ArrayList<>();
  private final List<String> texts = new ArrayList<>();
  private final Map<String, Integer> textIndex = new HashMap<>();
  private String latestFile = "";
  private int latestFileIndex = indexOfText("");
  private int size;

  void append(int thread, String file, int line, int column, String description) {
    if (size % BLOCK_STEPS == 0) {
      if (size > 0) {
        blocks.get(blocks.size() - 1).values.trimToSize();
      }
      blocks.add(new Block());
    }
    if (!file.equals(latestFile)) {
      latestFile = file;
      latestFileIndex = indexOfText(file);
    }
    Block block = blocks.get(blocks.size() - 1);
    int at = size++ % BLOCK_STEPS * FIELDS;
    block.fields[at + THREAD] = thread;
    block.fields[at + FILE] = latestFileIndex;
    block.fields[at + LINE] = line;
    block.fields[at + COLUMN] = column;
    block.fields[at + VALUES] = block.values.length();
    block.fields[at + SHAPE] = indexOfText(moveValues(description, block.values));
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Step get(int index) {
    int thread = thread(Objects.checkIndex(index, size));
    return new Step(
        thread == NO_THREAD ? OptionalInt.empty() : OptionalInt.of(thread),
        position(index),
        description(index));
  }

  int thread(int index) {
    return field(index, THREAD);
  }

  String file(int index) {
    return texts.get(field(index, FILE));
  }

  int line(int index) {
    return field(index, LINE);
  }

  int column(int index) {
    return field(index, COLUMN);
  }

  CallSite.InDebugInfo position(int index) {
    return CallSite.inDebugInfo(file(index), line(index), column(index));
  }

  boolean isAt(int index, CallSite.InDebugInfo position) {
    return line(index) == position.line()
        && column(index) == position.byteColumn().orElse(0)
        && file(index).equals(position.file());
  }

  /** A quick test of whether a step can have an item, without building its description. */
  boolean mentions(int index, String text) {
    return shape(index).contains(text);
  }

  private String shape(int index) {
    return texts.get(field(index, SHAPE));
  }

  List<Item> items(int index) {
    return Descriptions.parse(description(index));
  }

  private String description(int index) {
    String shape = shape(index);
    if (shape.indexOf('=') < 0) {
      return shape;
    }
    StringBuilder values = blocks.get(index / BLOCK_STEPS).values;
    StringBuilder whole = new StringBuilder(shape.length() + 32);
    int value = field(index, VALUES);
    int from = 0;
    for (int equals = shape.indexOf('='); equals >= 0; equals = shape.indexOf('=', from)) {
      int comma = values.indexOf(",", value);
      whole.append(shape, from, equals + 1).append(values, value, comma);
      value = comma + 1;
      from = equals + 1;
    }
    return whole.append(shape, from, shape.length()).toString();
  }

  /** Appends the values of a description, and returns its shape. */
  private static String moveValues(String description, StringBuilder values) {
    int equals = description.indexOf('=');
    if (equals < 0) {
      return description;
    }
    StringBuilder shape = new StringBuilder(description.length());
    int from = 0;
    for (; equals >= 0; equals = description.indexOf('=', from)) {
      shape.append(description.substring(from, equals + 1));
      int comma = description.indexOf(',', equals);
      from = comma < 0 ? description.length() : comma;
      values.append(description, equals + 1, from).append(',');
    }
    return shape.append(description.substring(from)).toString();
  }

  private int field(int index, int field) {
    return blocks.get(index / BLOCK_STEPS).fields[index % BLOCK_STEPS * FIELDS + field];
  }

  private int indexOfText(String text) {
    Integer index = textIndex.get(text);
    if (index == null) {
      index = texts.size();
      texts.add(text);
      textIndex.put(text, index);
    }
    return index;
  }
}
