package io.github.witnesskit.replay.jvm.meter;

import io.github.witnesskit.replay.jvm.child.Meter;
import io.github.witnesskit.replay.jvm.child.Wire.State;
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
  private final Map<String, State> states = new HashMap<>();
  private final boolean canShareThread;

  public MeteredProgram(List<TaskClass> classes) {
    canShareThread = SharedThreads.suit(classes);
    for (TaskClass compiled : classes) {
      if (compiled.file() >= 0) {
        rewrite(compiled);
      } else {
        states.put(compiled.name(), State.NONE); // Replay's own stubs have no fields.
      }
    }
  }

  public byte[] bytesOf(TaskClass compiled) {
    return rewritten.getOrDefault(compiled.name(), compiled.bytes());
  }

  /** What a run that has loaded a class may leave in it. */
  public State stateOf(TaskClass compiled) {
    return states.getOrDefault(compiled.name(), State.LASTING);
  }

  /** Whether one thread can make one run after another. */
  public boolean canShareThread() {
    return canShareThread;
  }

  public Sites sites() {
    return sites;
  }

  private void rewrite(TaskClass compiled) {
    StaticFields fields = new StaticFields(compiled);
    Set<String> tooLarge = new HashSet<>();
    while (true) {
      try {
        rewritten.put(compiled.name(), rewrite(compiled, fields, tooLarge));
        states.put(compiled.name(), fields.state());
        return;
      } catch (MethodTooLargeException e) {
        if (!tooLarge.add(e.getMethodName() + e.getDescriptor())) {
          return;
        }
      } catch (ClassTooLargeException e) {
        return;
      }
    }
  }

  private byte[] rewrite(TaskClass compiled, StaticFields fields, Set<String> tooLarge) {
    byte[] plain = compiled.bytes();
    ClassReader reader = TaskClass.readerOf(plain);
    ClassWriter writer = new ClassWriter(reader, 0);
    ClassVisitor next = fields.state() == State.RESETTABLE ? fields.addingReset(writer) : writer;
    ClassVisitor methods =
        new ClassVisitor(Opcodes.ASM9, next) {
          @Override
          public MethodVisitor visitMethod(
              int access,
              String name,
              String descriptor,
              @Nullable String signature,
              String @Nullable [] thrown) {
            MethodVisitor out = super.visitMethod(access, name, descriptor, signature, thrown);
            // Equal runs must report the same, whichever of them comes first.
            if (fields.runsOnce(name) || tooLarge.contains(name + descriptor)) {
              return out;
            }
            return new MeteredMethod(out, sites, compiled.file());
          }
        };
    reader.accept(methods, 0);
    return TaskClass.withVersionOf(plain, writer.toByteArray());
  }
}
