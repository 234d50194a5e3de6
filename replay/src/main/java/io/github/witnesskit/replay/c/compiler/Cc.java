package io.github.witnesskit.replay.c.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.replay.run.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Runs the system's C compiler in a workspace, with the semantics that SV-COMP's tasks assume. */
public final class Cc {
  private static final Duration LIMIT = Duration.ofMinutes(5);
  private static final int MOST_MESSAGE_BYTES = 16 << 20;

  /** What {@code env} exits with if it may not run a command, and if it does not find it. */
  private static final Set<Integer> NOT_STARTED = Set.of(126, 127);

  /** Many tasks are in a C that newer compilers refuse by default. */
  private static final List<String> OPTIONS =
      List.of(
          "-std=gnu11",
          "-O0",
          "-pipe",
          "-fsigned-char",
          "-ffp-contract=off",
          "-w",
          "-fpermissive",
          "-Wno-implicit-function-declaration",
          "-Wno-implicit-int",
          "-Wno-int-conversion",
          "-Wno-return-type",
          "-Wno-incompatible-pointer-types",
          "-Wno-incompatible-function-pointer-types");

  /** The x87 unit would compute floats with more precision than they have. */
  private static final List<String> ILP32 = List.of("-m32", "-msse2", "-mfpmath=sse");

  /** What the compiler, the assembler and the linker say of an error. */
  private static final Pattern ERROR =
      Pattern.compile("[Ee]rror:|undefined |multiple definition|cannot find|relocation |TLS ");

  /** Such as {@code unit:12:3: } or <code>{standard input}:12: </code>. */
  private static final Pattern OWN_PLACE =
      Pattern.compile("^(?:unit|__wk_[\\w$-]+|\\{standard input\\}|<inline asm>):[\\d:]+ ");

  private final DataModel model;

  private final List<String> command;

  public Cc(String compiler, DataModel model) {
    this.model = model;
    command = new ArrayList<>(List.of(compiler.strip().split("\\s+", -1)));
    if (command.get(0).contains("/")) {
      command.set(0, Path.of(command.get(0)).toAbsolutePath().toString());
    }
    command.addAll(OPTIONS);
    if (model == DataModel.ILP32) {
      command.addAll(ILP32);
    }
  }

  /** The compiler, any options of the user's, and ours. */
  public List<String> command() {
    return List.copyOf(command);
  }

  /** Returns the compiler's messages if it fails, and none if it succeeds. */
  List<String> run(Workspace workspace, List<String> arguments) throws IOException {
    return await(workspace, start(workspace, arguments));
  }

  public Process start(Workspace workspace, List<String> arguments) throws IOException {
    List<String> all = new ArrayList<>(List.of("env", "LC_ALL=C"));
    all.addAll(command);
    all.addAll(arguments);
    // A file that is not empty has a block of the disk, and so takes a message when that is full.
    Path messages = workspace.write("messages", new byte[] {'\n'});
    Process process = workspace.start(all, Redirect.appendTo(messages.toFile()));
    process.getOutputStream().close();
    return process;
  }

  public List<String> await(Workspace workspace, Process process) throws IOException {
    int status =
        workspace
            .await(process, LIMIT)
            .orElseThrow(
                () -> failure(List.of("it took more than " + LIMIT.toMinutes() + " minutes")));
    if (NOT_STARTED.contains(status)) {
      throw new InputException(
          Code.NO_COMPILER, Place.NONE, "the C compiler " + command.get(0) + " cannot be started");
    }
    if (status == 0) {
      return List.of();
    }
    String text = messages(workspace);
    workspace.requireRoom(text);
    if (text.isBlank()) {
      return List.of(command.get(0) + " ended with status " + status + " and no message");
    }
    return text.lines().toList();
  }

  /** What the compiler printed when it last ran. */
  static String messages(Workspace workspace) throws IOException {
    try (InputStream in = Files.newInputStream(workspace.resolve("messages"))) {
      return new String(in.readNBytes(MOST_MESSAGE_BYTES), UTF_8).stripLeading();
    }
  }

  public InputException failure(List<String> messages) {
    return failure("the program", messages);
  }

  /** Says that something does not compile, and why. */
  public InputException failure(String subject, List<String> messages) {
    return new InputException(
        Code.NOT_COMPILED,
        Place.NONE,
        subject + " does not compile for " + model + ": " + cause(messages));
  }

  /** The first error among some messages, without its place if that is in a text of replay's. */
  public static String cause(List<String> messages) {
    String first =
        messages.stream()
            .filter(line -> ERROR.matcher(line).find())
            .findFirst()
            .orElse(messages.get(messages.size() - 1));
    return OWN_PLACE.matcher(first).replaceFirst("");
  }
}
