package io.github.witnesskit.replay.jvm.meter;

import io.github.witnesskit.replay.jvm.child.Wire;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers a program's blocks and comparisons, and knows the cases of each switch. */
public final class Sites {
  private final Map<Integer, List<Integer>> cases = new HashMap<>();
  private final Map<Integer, List<String>> textCases = new HashMap<>();
  private int blocks;
  private int comparisons;

  Sites() {}

  int newBlock() {
    return blocks++;
  }

  int newComparison() {
    return comparisons++;
  }

  /** A switch on a number, with its cases in ascending order. */
  int newSwitch(List<Integer> keys) {
    cases.put(comparisons, keys);
    return newComparison();
  }

  void addTextCase(int site, String label) {
    textCases.computeIfAbsent(site, key -> new ArrayList<>()).add(label);
  }

  /** Writes what the child reads as its {@code ChildSites}. */
  public void write(DataOutput out) throws IOException {
    out.writeInt(blocks);
    out.writeInt(comparisons);
    out.writeInt(cases.size());
    for (Map.Entry<Integer, List<Integer>> each : cases.entrySet()) {
      out.writeInt(each.getKey());
      Wire.writeInts(each.getValue(), out);
    }
    out.writeInt(textCases.size());
    for (Map.Entry<Integer, List<String>> each : textCases.entrySet()) {
      out.writeInt(each.getKey());
      out.writeInt(each.getValue().size());
      for (String label : each.getValue()) {
        out.writeUTF(label);
      }
    }
  }
}
