package io.github.witnesskit.replay.c;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.replay.child.Script.Site;
import io.github.witnesskit.replay.run.Workspace;
import io.github.witnesskit.source.CIndex;
import io.github.witnesskit.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * An instrumented copy of a C program, compiled but not linked.
 *
 * @param sites the instrumented places, which the program counts from 1
 */
record CBuild(List<byte[]> objects, List<Site> sites) {
  /** Below this directory, each copy has the path of its original, so that includes still work. */
  static final String COPIES = "copies";

  static CBuild of(CIndex index, DataModel model) throws IOException {
    try {
      return of(index, model, new CInstrumenter(true));
    } catch (InputException perhapsByAWrappedMacro) {
      return of(index, model, new CInstrumenter(false));
    }
  }

  private static CBuild of(CIndex index, DataModel model, CInstrumenter instrumenter)
      throws IOException {
    try (Workspace workspace = new Workspace()) {
      List<SourceFile> files = index.sources().files();
      List<Path> copies = new ArrayList<>();
      for (SourceFile file : files) {
        String copy = instrumenter.copy(file, index.outline(file), copies.size());
        Path below = file.path().subpath(0, file.path().getNameCount());
        copies.add(workspace.write(COPIES + "/" + below, copy.getBytes(UTF_8)));
      }
      Path object = workspace.resolve("unit.o");
      List<byte[]> objects = new ArrayList<>();
      for (int i = 0; i < files.size(); i++) {
        if (!files.get(i).name().endsWith(".h")) {
          String headers = String.valueOf(files.get(i).path().getParent());
          Cc.run(
              workspace,
              model,
              List.of("-iquote", headers, "-c", copies.get(i).toString(), "-o", object.toString()));
          objects.add(Files.readAllBytes(object));
        }
      }
      return new CBuild(objects, instrumenter.sites());
    }
  }
}
