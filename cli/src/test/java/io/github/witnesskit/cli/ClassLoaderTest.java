package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.testing.Programs;
import java.io.File;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No thread, shutdown hook or cache of the JDK keeps the library's class loader alive. */
class ClassLoaderTest {
  /** Runs a command in a class loader that it then drops, and says what became of that. */
  public static final class Host {
    public static void main(String[] args) throws Exception {
      WeakReference<ClassLoader> loader = runInOwnLoader(args);
      for (int i = 0; i < 100 && loader.get() != null; i++) {
        System.gc();
        Thread.sleep(50);
      }
      System.out.println(loader.get() == null ? "collected" : "still alive");
    }

    private static WeakReference<ClassLoader> runInOwnLoader(Object[] args) throws Exception {
      List<URL> path = new ArrayList<>();
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
        path.add(Path.of(entry).toUri().toURL());
      }

      try (URLClassLoader loader =
          new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
        Thread.currentThread().setContextClassLoader(loader);
        Class<?> run = loader.loadClass(Run.class.getName());
        Method of = run.getDeclaredMethod("of", Object[].class);
        Method status = run.getDeclaredMethod("status");
        of.setAccessible(true);
        status.setAccessible(true);
        System.out.println("status " + status.invoke(of.invoke(null, (Object) args)));
        Thread.currentThread().setContextClassLoader(null);
        return new WeakReference<>(loader);
      }
    }
  }

  /** Each gets a new JVM, as a later command could hide what an earlier one left in a cache. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        SmallTasks.VALIDATE_C,
        SmallTasks.VALIDATE_JAVA,
        "find --task c.yml --out-dir out",
        "events --events java.jsonl --task java.yml --out-dir out",
        "lint --task c.yml results/c.yml",
        "show --task java.yml results/java.yml/witness.yml"
      })
  void isCollectedAfter(String command, @TempDir Path directory) throws Exception {
    Programs.require("cc");
    SmallTasks.write(directory);
    // Woodstox keeps its buffers by a soft reference, which a JVM otherwise clears only later.
    OwnJvm jvm = new OwnJvm(directory).main(Host.class).option("-XX:SoftRefLRUPolicyMSPerMB=0");

    assertThat(jvm.run(command).out().lines().toList()).containsExactly("status 0", "collected");
  }
}
