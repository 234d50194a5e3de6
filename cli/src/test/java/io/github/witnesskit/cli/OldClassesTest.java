package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import java.io.DataInputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class OldClassesTest {
  @Test
  void eachClassOfPicocliIsOfJava8AndPassesTheVerifier(@TempDir Path directory) throws Exception {
    URL original = CommandLine.class.getProtectionDomain().getCodeSource().getLocation();
    Path copy = Files.copy(Path.of(original.toURI()), directory.resolve("picocli.jar"));

    OldClasses.main(new String[] {copy.toString()});

    URL[] path = {copy.toUri().toURL()};
    try (JarFile jar = new JarFile(copy.toFile());
        URLClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
      List<JarEntry> classes =
          jar.stream().filter(entry -> entry.getName().matches("picocli/.*\\.class")).toList();
      assertThat(classes.size()).isGreaterThan(100);
      for (JarEntry entry : classes) {
        DataInputStream in = new DataInputStream(jar.getInputStream(entry));
        in.skipNBytes(6);
        assertThat(in.readShort()).isEqualTo(52);
        String name = entry.getName().replace(".class", "").replace('/', '.');
        assertThat(Class.forName(name, true, loader).getClassLoader()).isSameInstanceAs(loader);
      }
    }
  }
}
