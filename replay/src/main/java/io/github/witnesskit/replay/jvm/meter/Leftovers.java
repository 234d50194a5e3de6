package io.github.witnesskit.replay.jvm.meter;

import io.github.witnesskit.replay.jvm.compile.TaskClass;
import io.github.witnesskit.replay.jvm.network.LocalApi;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Tells where a run is known to leave nothing, so that the next may use the same thing again. */
final class Leftovers {
  /** How the names start of those members of the {@link LocalApi} that outlast a run. */
  private static final List<String> LASTING =
      List.of(
          "java.lang.InheritableThreadLocal.",
          "java.lang.Process",
          "java.lang.Runtime.",
          "java.lang.ScopedValue",
          "java.lang.System.",
          "java.lang.Thread",
          "java.util.Locale.setDefault",
          "java.util.Timer.",
          "java.util.concurrent.",
          "java.util.stream.Gatherers.",
          "java.util.stream.StreamSupport.");

  /** The same for those among them that do not. */
  private static final List<String> PASSING =
      List.of(
          "java.lang.Runtime.getRuntime",
          "java.lang.Runtime.halt",
          "java.lang.System.arraycopy",
          "java.lang.System.currentTimeMillis",
          "java.lang.System.err",
          "java.lang.System.exit",
          "java.lang.System.identityHashCode",
          "java.lang.System.lineSeparator",
          "java.lang.System.nanoTime",
          "java.lang.System.out",
          "java.util.concurrent.atomic.");

  private static final String ASSERTION_FLAG = "$assertionsDisabled";

  /** All that the initialiser uses which javac writes for a class with an {@code assert}. */
  private static final Set<String> ASSERTION_SETUP =
      Set.of(ASSERTION_FLAG, "desiredAssertionStatus");

  private Leftovers() {}

  /** Whether a program starts no thread, and changes neither its own nor the JVM's settings. */
  static boolean canShareThread(List<TaskClass> program) {
    for (TaskClass compiled : program) {
      if (compiled.declares("finalize()V")) {
        return false;
      }
      for (String supertype : compiled.supertypes()) {
        if (lasts(supertype, "")) {
          return false;
        }
      }
      for (TaskClass.Reference used : compiled.references()) {
        if (lasts(used.owner(), used.name())) {
          return false;
        }
      }
    }
    return LocalApi.covers(program);
  }

  private static boolean lasts(String owner, String name) {
    if (name.startsWith("parallel")) {
      return true;
    }
    String member = owner + "." + name;
    return LASTING.stream().anyMatch(member::startsWith)
        && PASSING.stream().noneMatch(member::startsWith);
  }

  /** False if a class has no static field but constants, and initialises only its assertions. */
  static boolean hasState(TaskClass compiled) {
    StateFinder finder = new StateFinder();
    TaskClass.readerOf(compiled.bytes())
        .accept(finder, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return finder.hasState;
  }

  private static final class StateFinder extends ClassVisitor {
    private boolean hasState;

    StateFinder() {
      super(Opcodes.ASM9);
    }

    @Override
    public @Nullable FieldVisitor visitField(
        int access,
        String name,
        String descriptor,
        @Nullable String signature,
        @Nullable Object constant) {
      boolean isStatic = (access & Opcodes.ACC_STATIC) != 0;
      boolean isFlag = (access & Opcodes.ACC_SYNTHETIC) != 0 && name.equals(ASSERTION_FLAG);
      hasState |= isStatic && constant == null && !isFlag;
      return null;
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access,
        String name,
        String descriptor,
        @Nullable String signature,
        String @Nullable [] thrown) {
      if (!name.equals("<clinit>")) {
        return null;
      }
      return new MethodVisitor(Opcodes.ASM9) {
        @Override
        public void visitFieldInsn(int opcode, String owner, String used, String type) {
          hasState |= !ASSERTION_SETUP.contains(used);
        }

        @Override
        public void visitMethodInsn(
            int opcode, String owner, String used, String type, boolean isInterface) {
          hasState |= !owner.equals("java/lang/Class") || !ASSERTION_SETUP.contains(used);
        }

        /** Without a variable, a block that calls nothing can only throw by such an instruction. */
        @Override
        public void visitInsn(int opcode) {
          hasState |=
              opcode != Opcodes.ICONST_0 && opcode != Opcodes.ICONST_1 && opcode != Opcodes.RETURN;
        }

        @Override
        public void visitVarInsn(int opcode, int variable) {
          hasState = true;
        }
      };
    }
  }
}
