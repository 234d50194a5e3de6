package io.github.witnesskit.replay.jvm.meter;

import io.github.witnesskit.replay.jvm.child.Wire;
import io.github.witnesskit.replay.jvm.compile.TaskClass;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * What a run may leave in the static fields of a class.
 *
 * <p>An initialiser is plain if it has no call and no jump, and uses no field of another class.
 * Nobody can tell when it ran, so it can as well run again before the next run:
 *
 * <pre>{@code
 * before: static int count; static final int[] SEEN = new int[4];
 * after:  static int count; static int[] SEEN = new int[4];
 *         static void RESET() { count = 0; SEEN = null; SEEN = new int[4]; }
 * }</pre>
 *
 * <p>Nothing changes in an enum that is only a list of names, such as {@code enum Level {LOW,
 * HIGH}}, or in the table that javac writes for a switch on an enum.
 */
final class StaticFields {
  private static final String INITIALISER = "<clinit>";

  /** The methods with which javac makes the constants of an enum. */
  private static final Set<String> ENUM_SETUP = Set.of(INITIALISER, "<init>", "$values");

  private final ClassReader reader;
  private final boolean hasInitialiser;

  /** The descriptors of those that are no constants, by name. */
  private final Map<String, String> variables = new LinkedHashMap<>();

  private boolean isPlain = true;
  private boolean isListOfNames;
  private boolean isSwitchTable;

  StaticFields(TaskClass compiled) {
    reader = TaskClass.readerOf(compiled.bytes());
    hasInitialiser = compiled.hasInitialiser();
    isListOfNames = reader.getSuperName().equals("java/lang/Enum");
    isSwitchTable = (reader.getAccess() & Opcodes.ACC_SYNTHETIC) != 0;
    reader.accept(new Inspector(), ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
  }

  Wire.State state() {
    boolean isEmpty = variables.isEmpty() && !hasInitialiser;
    if (isEmpty || isListOfNames || isSwitchTable) {
      return Wire.State.NONE;
    }
    // The fields of an interface must be final.
    boolean isInterface = (reader.getAccess() & Opcodes.ACC_INTERFACE) != 0;
    return isPlain && !isInterface ? Wire.State.RESETTABLE : Wire.State.LASTING;
  }

  /** Whether a method runs in only the first of the runs that share the class. */
  boolean runsOnce(String method) {
    if (isListOfNames) {
      return ENUM_SETUP.contains(method);
    }
    return method.equals(INITIALISER) && state() != Wire.State.LASTING;
  }

  /** Passes a resettable class on, with its method {@link Wire#RESET}. */
  ClassVisitor addingReset(ClassVisitor out) {
    return new ClassVisitor(Opcodes.ASM9, out) {
      @Override
      public @Nullable FieldVisitor visitField(
          int access,
          String name,
          String descriptor,
          @Nullable String signature,
          @Nullable Object constant) {
        int opened = variables.containsKey(name) ? access & ~Opcodes.ACC_FINAL : access;
        return super.visitField(opened, name, descriptor, signature, constant);
      }

      @Override
      public void visitEnd() {
        int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
        writeReset(out.visitMethod(access, Wire.RESET, "()V", null, null));
        super.visitEnd();
      }
    };
  }

  private void writeReset(MethodVisitor out) {
    MethodVisitor clearing =
        new MethodVisitor(Opcodes.ASM9, out) {
          @Override
          public void visitCode() {
            super.visitCode();
            variables.forEach(
                (name, descriptor) -> {
                  out.visitInsn(zeroOf(descriptor));
                  out.visitFieldInsn(Opcodes.PUTSTATIC, reader.getClassName(), name, descriptor);
                });
          }

          @Override
          public void visitMaxs(int stack, int locals) {
            super.visitMaxs(Math.max(stack, Type.LONG_TYPE.getSize()), locals);
          }
        };
    if (hasInitialiser) {
      reader.accept(new InitialiserOnly(clearing), ClassReader.SKIP_DEBUG);
      return;
    }
    clearing.visitCode();
    clearing.visitInsn(Opcodes.RETURN);
    clearing.visitMaxs(0, 0);
    clearing.visitEnd();
  }

  private static int zeroOf(String descriptor) {
    return switch (Type.getType(descriptor).getSort()) {
      case Type.OBJECT, Type.ARRAY -> Opcodes.ACONST_NULL;
      case Type.LONG -> Opcodes.LCONST_0;
      case Type.FLOAT -> Opcodes.FCONST_0;
      case Type.DOUBLE -> Opcodes.DCONST_0;
      default -> Opcodes.ICONST_0;
    };
  }

  /** Shows a visitor the code of the initialiser, and no other. */
  private static final class InitialiserOnly extends ClassVisitor {
    private final MethodVisitor code;

    InitialiserOnly(MethodVisitor code) {
      super(Opcodes.ASM9);
      this.code = code;
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access,
        String name,
        String descriptor,
        @Nullable String signature,
        String @Nullable [] thrown) {
      return name.equals(INITIALISER) ? code : null;
    }
  }

  /** Lists the variables, which a class file has before its methods. */
  private final class Inspector extends ClassVisitor {
    Inspector() {
      super(Opcodes.ASM9);
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access,
        String name,
        String descriptor,
        @Nullable String signature,
        String @Nullable [] thrown) {
      boolean isOfEnum = isListOfNames && ENUM_SETUP.contains(name);
      return name.equals(INITIALISER) || isOfEnum ? new SetupCheck() : null;
    }

    @Override
    public @Nullable FieldVisitor visitField(
        int access,
        String name,
        String descriptor,
        @Nullable String signature,
        @Nullable Object constant) {
      if ((access & Opcodes.ACC_STATIC) != 0 && constant == null) {
        variables.put(name, descriptor);
      }
      boolean isOfJavac = (access & (Opcodes.ACC_ENUM | Opcodes.ACC_SYNTHETIC)) != 0;
      isListOfNames &= isOfJavac;
      isSwitchTable &= name.startsWith("$SwitchMap$");
      return null;
    }
  }

  /** Looks for what makes an initialiser not plain, or an enum more than a list of names. */
  private final class SetupCheck extends MethodVisitor {
    SetupCheck() {
      super(Opcodes.ASM9);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      boolean isOwn = owner.equals(reader.getClassName()) && variables.containsKey(name);
      isPlain &= isOwn;
      isListOfNames &= isOwn;
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      isPlain = false;
      boolean isOfEnum = owner.equals(reader.getClassName()) || owner.equals(reader.getSuperName());
      isListOfNames &= isOfEnum && ENUM_SETUP.contains(name);
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      isPlain = false;
      isListOfNames = false;
    }

    /** Without debug information, only a jump, a switch or a handler needs a label. */
    @Override
    public void visitLabel(Label label) {
      isPlain = false;
      isListOfNames = false;
    }
  }
}
