package io.github.witnesskit.replay.jvm.child;

import java.io.DataInput;
import java.io.IOException;

/** The blocks and comparisons of a program that calls {@link Meter}. */
final class ChildSites {
  final int blocks;
  final int comparisons;

  /** By the site of a switch, its cases in ascending order. */
  final int[][] cases;

  /** By the site of a {@code hashCode()}, the labels of the switch that it is for. */
  final String[][] textCases;

  ChildSites(DataInput in) throws IOException {
    blocks = in.readInt();
    comparisons = in.readInt();
    cases = new int[comparisons][];
    for (int left = in.readInt(); left > 0; left--) {
      cases[in.readInt()] = Wire.readInts(in);
    }
    textCases = new String[comparisons][0];
    for (int left = in.readInt(); left > 0; left--) {
      int site = in.readInt();
      textCases[site] = new String[in.readInt()];
      for (int i = 0; i < textCases[site].length; i++) {
        textCases[site][i] = in.readUTF();
      }
    }
  }
}
