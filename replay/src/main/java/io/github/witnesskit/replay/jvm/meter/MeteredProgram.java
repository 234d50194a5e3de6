package io.github.witnesskit.replay.jvm.meter;

import io.github.witnesskit.replay.jvm.child.Meter;
import io.github.witnesskit.replay.jvm.compile.TaskClass;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * A program whose classes call {@link Meter}. They compute what they did, and keep their lines. A
 * method or class that has no room for the calls stays plain.
 */
public final class MeteredProgram {
  private final Sites sites = new Sites();
  private final Map<String, byte[]> rewritten = new HashMap<>();
  private final Set<String> withState = new HashSet<>();
  private final boolean canShareThread;

  public MeteredProgram(List<TaskClass> classes) {
    canShareThread = Leftovers.canShareThread(classes);
    for (TaskClass compiled : classes) {
      if (Leftovers.hasState(compiled)) {
        withState.add(compiled.name());
      }
      if (compiled.file() >= 0) {
        rewritten.put(compiled.name(), rewrite(compiled));
      }
    }
  }

  public byte[] bytesOf(TaskClass compiled) {
    return rewritten.getOrDefault(compiled.name(), compiled.bytes());
  }

  /** Whether a run that has loaded a class may leave something in it. */
  public boolean hasState(TaskClass compiled) {
    return withState.contains(compiled.name());
  }

  /** Whether one thread can make one run after another. */
  public boolean canShareThread() {
    return canShareThread;
  }

  public Sites sites() {
    return sites;
  }

  private byte[] rewrite(TaskClass compiled) {
    byte[] plain = compiled.bytes();
    Set<String> plainMethods = new HashSet<>();
    if (!hasState(compiled)) {
      // Only the first of the runs that share the class would report its initialiser.
      plainMethods.add("<clinit>()V");
    }
    while (true) {
      try {
        return TaskClass.withVersionOf(plain, rewrite(plain, compiled.file(), plainMethods));
      } catch (MethodTooLargeException e) {
        if (!plainMethods.add(e.getMethodName() + e.getDescriptor())) {
          return plain;
        }
      } catch (ClassTooLargeException e) {
        return plain;
      }
    }
  }

  private byte[] rewrite(byte[] plain, int file, Set<String> plainMethods) {
    ClassReader reader = TaskClass.readerOf(plain);
    ClassWriter writer = new ClassWriter(reader, 0);
    ClassVisitor methods =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access,
              String name,
              String descriptor,
              @Nullable String signature,
              String @Nullable [] thrown) {
            MethodVisitor out = super.visitMethod(access, name, descriptor, signature, thrown);
            if (plainMethods.contains(name + descriptor)) {
              return out;
            }
            return new MeteredMethod(out, sites, file);
          }
        };
    reader.accept(methods, 0);
    return writer.toByteArray();
  }
}
