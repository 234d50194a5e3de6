package io.github.witnesskit.replay.child;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that the child is told. Files are numbered as in the task.
 *
 * @param violations the names of the throwables' classes that violate the property
 * @param files the file of each class
 * @param sites the instrumented calls and assertions, by their number
 * @param targets where a failed assertion ends the run, once all steps are taken
 * @param maxOpen how many calls may get a default value
 */
public record Script(
    String mainClass,
    List<String> violations,
    Map<String, Integer> files,
    List<Site> sites,
    List<Step> steps,
    List<Site> targets,
    int maxOpen) {

  /**
   * A place in the sources, or a pattern for one, in which 0 matches any number.
   *
   * @param line the line of a call's {@code )}, or an assertion's last line
   * @param column the column of a call's {@code )}, or of an assertion's start
   */
  public record Site(int file, int startLine, int line, int column) {
    /** As a pattern it matches every place, and as a place it is unknown. */
    public static final Site ANY = new Site(-1, 0, 0, 0);

    boolean matches(Site actual) {
      return (file == ANY.file || file == actual.file)
          && (startLine == 0 || startLine == actual.startLine)
          && (line == 0 || line == actual.line)
          && (column == 0 || column == actual.column);
    }
  }

  /**
   * The value for one call.
   *
   * @param types the first letter of the descriptor of each type that holds the value
   * @param bits the value in each of those types
   * @param text the value as a String
   */
  public record Step(Site pattern, String types, List<Long> bits, @Nullable String text) {}

  public void write(DataOutputStream out) throws IOException {
    out.writeUTF(mainClass);
    out.writeInt(violations.size());
    for (String violation : violations) {
      out.writeUTF(violation);
    }
    out.writeInt(files.size());
    for (Map.Entry<String, Integer> file : files.entrySet()) {
      out.writeUTF(file.getKey());
      out.writeInt(file.getValue());
    }
    writeSites(sites, out);
    out.writeInt(steps.size());
    for (Step step : steps) {
      writeSites(List.of(step.pattern), out);
      out.writeUTF(step.types);
      for (long bits : step.bits) {
        out.writeLong(bits);
      }
      out.writeInt(step.text == null ? -1 : step.text.length());
      out.writeChars(step.text == null ? "" : step.text);
    }
    writeSites(targets, out);
    out.writeInt(maxOpen);
  }

  static Script read(DataInputStream in) throws IOException {
    String mainClass = in.readUTF();
    List<String> violations = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      violations.add(in.readUTF());
    }
    Map<String, Integer> files = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      files.put(in.readUTF(), in.readInt());
    }
    List<Site> sites = readSites(in);
    List<Step> steps = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      steps.add(readStep(in));
    }
    return new Script(mainClass, violations, files, sites, steps, readSites(in), in.readInt());
  }

  private static Step readStep(DataInputStream in) throws IOException {
    Site pattern = readSites(in).get(0);
    String types = in.readUTF();
    Long[] bits = new Long[types.length()];
    for (int i = 0; i < bits.length; i++) {
      bits[i] = in.readLong();
    }
    int length = in.readInt();
    char[] text = new char[Math.max(length, 0)];
    for (int i = 0; i < length; i++) {
      text[i] = in.readChar();
    }
    return new Step(pattern, types, List.of(bits), length < 0 ? null : new String(text));
  }

  private static void writeSites(List<Site> sites, DataOutputStream out) throws IOException {
    out.writeInt(sites.size());
    for (Site site : sites) {
      out.writeInt(site.file);
      out.writeInt(site.startLine);
      out.writeInt(site.line);
      out.writeInt(site.column);
    }
  }

  private static List<Site> readSites(DataInputStream in) throws IOException {
    List<Site> sites = new ArrayList<>(1);
    for (int left = in.readInt(); left > 0; left--) {
      sites.add(new Site(in.readInt(), in.readInt(), in.readInt(), in.readInt()));
    }
    return sites;
  }
}
