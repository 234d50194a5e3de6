package io.github.witnesskit.viewer;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.AtomicFile;
import io.github.witnesskit.io.RecordCaches;
import io.github.witnesskit.viewer.listing.Listing;
import io.github.witnesskit.viewer.page.Page;
import io.github.witnesskit.viewer.sarif.Sarif;
import io.github.witnesskit.viewer.steps.Timeline;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The steps of one run, or the claims of a proof, beside their source, made by a {@link Viewer}.
 * Immutable.
 */
public final class View {
  /** How a listing differs from the plain one. */
  public enum ListingOption {
    /** Colours it with a terminal's escape codes. */
    COLOUR,
    /** Lists SMACK's internal steps too, and folds and shortens nothing. */
    ALL
  }

  final Timeline timeline;
  private final List<Path> read;

  View(Timeline timeline, List<Path> read) {
    this.timeline = timeline;
    this.read = read;
    // Making the timeline was the job of a Viewer, which ends here.
    RecordCaches.clear();
  }

  /** What the reader lost, and where the sources do not fit. */
  public List<Diagnostic> diagnostics() {
    return List.copyOf(timeline.diagnostics());
  }

  /** The file that was read, the task's sources and its property file, as far as there are any. */
  public List<Path> inputs() {
    return Stream.concat(read.stream(), timeline.taskFiles().stream()).toList();
  }

  /** The violation, and then each step with its line and a caret. */
  public String listing(ListingOption... options) {
    StringWriter text = new StringWriter();
    printListing(new PrintWriter(text), options);
    return text.toString();
  }

  /** Prints the {@link #listing}, and flushes the writer without closing it. */
  public void printListing(PrintWriter out, ListingOption... options) {
    List<ListingOption> chosen = List.of(options);
    Listing.Paint paint =
        chosen.contains(ListingOption.COLOUR) ? Listing.Paint.COLOUR : Listing.Paint.PLAIN;
    Listing.Extent extent =
        chosen.contains(ListingOption.ALL) ? Listing.Extent.ALL : Listing.Extent.BRIEF;
    new Listing(timeline, out, paint, extent).print();
    out.flush();
    RecordCaches.clear();
  }

  /**
   * Writes one HTML file to step through, which appears whole or not at all. It embeds each source
   * that holds a step or a frame.
   *
   * @throws InputException if the file is one of the {@link #inputs}
   */
  public void writePage(Path file) throws IOException {
    write(file, this::writePage);
  }

  /** Writes the page as UTF-8, and flushes the stream without closing it. */
  public void writePage(OutputStream out) throws IOException {
    Page.write(timeline, out);
    RecordCaches.clear();
  }

  /**
   * Writes a SARIF 2.1.0 log, which appears whole or not at all. It has one result at the
   * violation, with the steps as its code flow. Paths are relative to the task's base directory.
   *
   * @throws InputException if the file is one of the {@link #inputs}
   */
  public void writeSarif(Path file) throws IOException {
    write(file, this::writeSarif);
  }

  /** Writes the log as UTF-8, and flushes the stream without closing it. */
  public void writeSarif(OutputStream out) throws IOException {
    Sarif.write(timeline, out);
    RecordCaches.clear();
  }

  private void write(Path file, AtomicFile.Content content) throws IOException {
    if (AtomicFile.isOneOf(file, inputs())) {
      throw new InputException(
          Code.OUTPUT_IS_INPUT,
          Place.of(file.toString()),
          "this is an input, so it is not replaced");
    }
    AtomicFile.write(file, content);
  }
}
