package io.github.witnesskit.bytecode;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * Tells whether an agent may have changed this JVM's classes. Its probes shift the offsets, and can
 * move one call exactly to the offset of another. An agent gets into a JVM in one of three ways: by
 * an option, by the manifest of the jar that is run, or by attaching later, as Jazzer does.
 */
final class Agents {
  private static final List<String> OPTIONS =
      List.of("-javaagent:", "-agentlib:", "-agentpath:", "-Xrun");

  /** The JVM starts it for the first tool that attaches, or on Windows at once. It never ends. */
  private static final String ATTACH_THREAD = "Attach Listener";

  private final ThreadGroup jvmThreads = rootGroup();
  private final boolean startedWithAgent = hasAgentOption() || jarMayLaunchAgent();

  boolean mayBePresent() {
    return startedWithAgent || hasBeenAttached();
  }

  /** The arguments include those of {@code JAVA_TOOL_OPTIONS} and of argument files. */
  private static boolean hasAgentOption() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .anyMatch(argument -> OPTIONS.stream().anyMatch(argument::startsWith));
  }

  /** After {@code java -jar tool.jar}, the class path is that one jar. */
  private static boolean jarMayLaunchAgent() {
    File classPath = new File(System.getProperty("java.class.path", ""));
    if (!classPath.isFile()) {
      return false;
    }
    try (JarFile jar = new JarFile(classPath)) {
      Manifest manifest = jar.getManifest();
      return manifest != null
          && manifest.getMainAttributes().getValue("Launcher-Agent-Class") != null;
    } catch (IOException unreadable) {
      return true;
    }
  }

  private boolean hasBeenAttached() {
    Thread[] threads = new Thread[16];
    int count = jvmThreads.enumerate(threads, /* recurse= */ false);
    while (count == threads.length) {
      threads = new Thread[2 * count];
      count = jvmThreads.enumerate(threads, /* recurse= */ false);
    }
    for (int i = 0; i < count; i++) {
      if (threads[i].getName().equals(ATTACH_THREAD)) {
        return true;
      }
    }
    return false;
  }

  private static ThreadGroup rootGroup() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }
}
