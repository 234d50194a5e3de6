package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows each guide as its reader does, in one shell. A block after "as `NAME`:" is a file to
 * save, an {@code sh} block is typed, and a {@code text} block is all that the commands before it
 * print.
 */
class GuidesTest {
  private static final Path ROOT = Path.of("..");
  private static final Path GUIDES = ROOT.resolve("docs/guides");
  private static final Pattern BLOCK =
      Pattern.compile("(?s)(?:as\\s`([^`]+)`:\n\n)?```(\\w+)\n(.*?)```");

  @TempDir Path directory;

  @Test
  void aVerifierOnTheJvm() throws Exception {
    follow("jvm-verifier.md");
  }

  @Test
  void aToolInAnotherLanguage() throws Exception {
    Programs.require("cc");
    follow("other-language.md");
  }

  @Test
  void aTestHarness() throws Exception {
    follow("test-harness.md");
  }

  @Test
  void thereIsNoOtherGuide() throws IOException {
    assertThat(Scratch.list(GUIDES))
        .containsExactly("jvm-verifier.md", "other-language.md", "test-harness.md");
  }

  private void follow(String guide) throws IOException, InterruptedException {
    StringBuilder script = new StringBuilder();
    StringBuilder shown = new StringBuilder();
    Matcher blocks = BLOCK.matcher(Files.readString(GUIDES.resolve(guide)));
    for (MatchResult block : blocks.results().toList()) {
      String file = block.group(1);
      String language = block.group(2);
      String text = block.group(3);
      if (file != null) {
        script.append("cat > %s <<'END OF FILE'\n%sEND OF FILE\n".formatted(file, text));
      } else if (language.equals("sh")) {
        // The commands are echoed, so that each output is held against its own block.
        script.append("cat <<'END OF COMMANDS'\n%sEND OF COMMANDS\n".formatted(text));
        script.append(text).append("[ $? = 0 ] || echo 'the last command failed'\n");
        shown.append(text);
      } else if (language.equals("text")) {
        shown.append(text);
      } else {
        assertWithMessage("only a piece of a POM is not run").that(language).isEqualTo("xml");
      }
    }

    assertThat(outputOf(script.toString(), builtClone())).isEqualTo(shown.toString());
    assertThat(shown.toString()).contains("confirmed");
  }

  private String outputOf(String script, Path start) throws IOException, InterruptedException {
    Path output = directory.resolve("output.txt");
    Path file = Scratch.write(directory, "guide.sh", script);
    ProcessBuilder shell =
        new ProcessBuilder(List.of(Programs.require("sh").toString(), file.toString()))
            .directory(start.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    Path jdk = Path.of(System.getProperty("java.home"));
    shell.environment().put("JAVA_HOME", jdk.toString());
    shell.environment().put("PATH", jdk.resolve("bin") + ":" + System.getenv("PATH"));
    shell.environment().put("WITNESSKIT_CACHE", "");
    // A JVM prints a line of its own if one of these is set.
    shell.environment().remove("JAVA_TOOL_OPTIONS");
    shell.environment().remove("JDK_JAVA_OPTIONS");
    shell.start().waitFor();
    return Files.readString(output);
  }

  /**
   * Has the real launcher. The real jar is built after the tests, so in its place is one that only
   * points to this JVM's class path.
   */
  private Path builtClone() throws IOException {
    Path clone = directory.resolve("witnesskit");
    Files.copy(
        ROOT.resolve("bin/witnesskit"),
        Files.createDirectories(clone.resolve("bin")).resolve("witnesskit"),
        StandardCopyOption.COPY_ATTRIBUTES);

    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(entry -> Path.of(entry).toUri().toString())
            .collect(joining(" "));
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, Main.class.getName());
    manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, classPath);
    Path jar = Files.createDirectories(clone.resolve("cli/target")).resolve("witnesskit.jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    return clone;
  }
}
