import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Writes the licence notices of the libraries in witnesskit.jar. The build runs it as {@code java
 * Notices.java CLASS_PATH OUTPUT} in this directory.
 *
 * <p>Most jars name no copyright holder, so each library needs a file {@code ARTIFACT.txt} here,
 * and the build fails without it. The licence and notice files of the library's jar follow it:
 *
 * <pre>
 * ================================================================================
 * parsson 1.1.9
 *
 * Eclipse Parsson
 * Licence: EPL-2.0, whose text follows
 * ...
 * ---- META-INF/LICENSE.md of parsson-1.1.9.jar ----
 * </pre>
 */
final class Notices {
  private static final String HEAD =
      """
      witnesskit is under the Apache License 2.0; see LICENSE beside this file.
      witnesskit.jar also contains the following libraries, each under its own terms.
      """;

  private static final Pattern LEGAL_FILE =
      Pattern.compile("(?i)(META-INF/)?(LICENSE|NOTICE|COPYING)[^/]*");

  /** Woodstox's jar has the licence file of another project, Jackson, by mistake. */
  private static final Set<String> WITH_WRONG_FILE = Set.of("woodstox-core");

  private Notices() {}

  public static void main(String[] args) throws IOException {
    StringBuilder notices = new StringBuilder(HEAD);
    for (Path jar : libraries(args[0])) {
      notices.append(noticeOf(jar));
    }
    Files.writeString(Path.of(args[1]), notices);
  }

  /** The jars of other projects, by name. Our own are directories, or named witnesskit-*. */
  private static List<Path> libraries(String classPath) {
    List<Path> jars = new ArrayList<>();
    for (String entry : classPath.split(File.pathSeparator)) {
      Path path = Path.of(entry);
      if (Files.isRegularFile(path) && !nameOf(path).startsWith("witnesskit-")) {
        jars.add(path);
      }
    }
    jars.sort((one, other) -> nameOf(one).compareTo(nameOf(other)));
    return jars;
  }

  /** Takes a jar in Maven's repository, such as {@code org/ow2/asm/asm/9.8/asm-9.8.jar}. */
  private static String noticeOf(Path jar) throws IOException {
    String version = nameOf(jar.getParent());
    String artifact = nameOf(jar.getParent().getParent());
    Path terms = Path.of(artifact + ".txt");
    if (!Files.exists(terms)) {
      throw new IOException(
          nameOf(jar) + " has no notice; put its licence and copyright in " + terms.toAbsolutePath());
    }
    String heading = "\n" + "=".repeat(80) + "\n" + artifact + " " + version + "\n\n";
    String ownFiles = WITH_WRONG_FILE.contains(artifact) ? "" : legalFilesOf(jar);
    return heading + Files.readString(terms) + ownFiles;
  }

  private static String legalFilesOf(Path jar) throws IOException {
    StringBuilder text = new StringBuilder();
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (LEGAL_FILE.matcher(entry.getName()).matches()) {
          text.append("\n---- " + entry.getName() + " of " + nameOf(jar) + " ----\n\n");
          try (InputStream in = zip.getInputStream(entry)) {
            text.append(new String(in.readAllBytes(), StandardCharsets.UTF_8).stripTrailing());
          }
          text.append('\n');
        }
      }
    }
    return text.toString();
  }

  private static String nameOf(Path path) {
    return path.getFileName().toString();
  }
}
