package io.github.witnesskit.cli;

import io.github.witnesskit.io.AtomicFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/**
 * A step of the build that gives the jar's Java 5 classes, which are picocli's, the stack maps of
 * later versions. Without them a JVM verifies these classes at each start, and JDK 25 leaves them
 * out of its ahead-of-time cache. Their code stays as it is.
 */
final class OldClasses {
  private static final int VERSION_OFFSET = 6;

  private OldClasses() {}

  /** Takes the jar, whose classes must also be on the class path. */
  public static void main(String[] args) throws IOException {
    Path jar = Path.of(args[0]);
    AtomicFile.write(jar, out -> copy(jar, out));
  }

  private static void copy(Path jar, OutputStream stream) throws IOException {
    try (ZipInputStream in = new ZipInputStream(Files.newInputStream(jar));
        ZipOutputStream out = new ZipOutputStream(stream)) {
      for (ZipEntry old = in.getNextEntry(); old != null; old = in.getNextEntry()) {
        ZipEntry entry = new ZipEntry(old.getName());
        entry.setTimeLocal(old.getTimeLocal());
        out.putNextEntry(entry);
        byte[] content = in.readAllBytes();
        out.write(old.getName().endsWith(".class") ? withStackMaps(content) : content);
      }
    }
  }

  private static byte[] withStackMaps(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    if (reader.readShort(VERSION_OFFSET) >= Opcodes.V1_6) {
      return classFile;
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public void visit(
              int version,
              int access,
              String name,
              @Nullable String signature,
              @Nullable String parent,
              String @Nullable [] interfaces) {
            super.visit(Opcodes.V1_8, access, name, signature, parent, interfaces);
          }
        },
        0);
    return writer.toByteArray();
  }
}
