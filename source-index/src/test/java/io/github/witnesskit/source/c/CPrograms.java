package io.github.witnesskit.source.c;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Constructs;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Range;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.Sources;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes C files, in which ND is short for __VERIFIER_nondet_int, and indexes them. */
public final class CPrograms {
  private CPrograms() {}

  /** The sources of a directory, after a text was written to its {@code a.c}. */
  public static Sources sources(Path directory, String text, Charset charset)
      throws IOException, SourceException {
    Files.writeString(
        directory.resolve("a.c"), text.replace("ND", "__VERIFIER_nondet_int"), charset);
    return new Sources(directory, List.of(directory), List.of(".c", ".i", ".h"));
  }

  public static Outline outline(Path directory, String text) throws IOException, SourceException {
    Sources sources = sources(directory, text, UTF_8);
    return new CFacts(sources).unit(sources.named("a.c").orElseThrow()).outline();
  }

  public static List<String> texts(Constructs<?> constructs) throws IOException, SourceException {
    List<String> texts = new ArrayList<>();
    for (Construct construct : constructs.all()) {
      texts.add(text(construct, construct.range()));
    }
    return texts;
  }

  public static String text(Construct in, Range range) throws IOException, SourceException {
    String text =
        in.file().text().content().substring(range.start().offset(), range.end().offset());
    return text.replace("__VERIFIER_nondet_int", "ND");
  }
}
