package io.github.witnesskit.replay.jvm.compile;

import io.github.witnesskit.replay.jvm.child.Hooks;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** A compiled class of the copy: what it declares, and what it uses. */
public final class TaskClass {
  /** A field or method. Its owner has dots, as in {@code java.lang.String}. */
  public record Reference(String owner, String name, String descriptor) {}

  private static final String HOOKS = Hooks.class.getName().replace('.', '/');

  /** Where a class file has its minor and major version. */
  private static final int VERSION_OFFSET = 4;

  private final String name;
  private final int file;
  private final byte[] compiled;
  private final List<String> supertypes = new ArrayList<>();
  private final Set<String> members = new HashSet<>();
  private final Set<Reference> references = new LinkedHashSet<>();
  private boolean exits;

  TaskClass(String name, int file, byte[] compiled) {
    this.name = name;
    this.file = file;
    this.compiled = compiled;
    readerOf(compiled).accept(new Inventory(), ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
  }

  public String name() {
    return name;
  }

  /** The number of its source, or {@link Javac#OWN_FILE}. */
  public int file() {
    return file;
  }

  /** Its superclass, and then its interfaces. */
  public List<String> supertypes() {
    return Collections.unmodifiableList(supertypes);
  }

  /** What its instructions use, and then what its lambdas and method references do. */
  public Set<Reference> references() {
    return Collections.unmodifiableSet(references);
  }

  /** Whether it declares a field or method, given by name and descriptor as in {@code run()V}. */
  public boolean declares(String member) {
    return members.contains(member);
  }

  public boolean hasInitialiser() {
    return declares("<clinit>()V");
  }

  /** Its bytecode, in which {@code System.exit} is {@link Hooks#exit}, so that the JVM lives on. */
  public byte[] bytes() {
    if (!exits) {
      return compiled;
    }
    ClassReader reader = readerOf(compiled);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(new ExitRedirect(writer), 0);
    try {
      return withVersionOf(compiled, writer.toByteArray());
    } catch (ClassTooLargeException noRoomForTheHook) {
      return compiled;
    }
  }

  /** ASM refuses a version that is newer than itself, and the user's JDK may well be. */
  public static ClassReader readerOf(byte[] classFile) {
    return new ClassReader(withVersion(classFile, Opcodes.V17));
  }

  /** Gives a rewritten class the version back that {@link #readerOf} has hidden. */
  public static byte[] withVersionOf(byte[] original, byte[] rewritten) {
    return withVersion(rewritten, ByteBuffer.wrap(original).getInt(VERSION_OFFSET));
  }

  private static byte[] withVersion(byte[] classFile, int version) {
    return ByteBuffer.wrap(classFile.clone()).putInt(VERSION_OFFSET, version).array();
  }

  private static boolean isExit(String owner, String member) {
    return owner.equals("java/lang/System") && member.equals("exit");
  }

  /** Fills in the supertypes, members and references. */
  private final class Inventory extends ClassVisitor {
    /** The bootstrap methods and arguments of each {@code invokedynamic}. */
    private final List<Object> constants = new ArrayList<>();

    Inventory() {
      super(Opcodes.ASM9);
    }

    @Override
    public void visit(
        int version,
        int access,
        String self,
        @Nullable String signature,
        @Nullable String superclass,
        String[] interfaces) {
      if (superclass != null) {
        supertypes.add(superclass.replace('/', '.'));
      }
      for (String each : interfaces) {
        supertypes.add(each.replace('/', '.'));
      }
    }

    @Override
    public @Nullable FieldVisitor visitField(
        int access,
        String field,
        String descriptor,
        @Nullable String signature,
        @Nullable Object value) {
      members.add(field + descriptor);
      return null;
    }

    @Override
    public MethodVisitor visitMethod(
        int access,
        String method,
        String descriptor,
        @Nullable String signature,
        String @Nullable [] thrown) {
      members.add(method + descriptor);
      return new MethodVisitor(Opcodes.ASM9) {
        @Override
        public void visitFieldInsn(int opcode, String owner, String used, String type) {
          use(owner, used, type);
        }

        @Override
        public void visitMethodInsn(
            int opcode, String owner, String used, String type, boolean isInterface) {
          use(owner, used, type);
        }

        @Override
        public void visitInvokeDynamicInsn(
            String used, String type, Handle bootstrap, Object... arguments) {
          constants.add(bootstrap);
          Collections.addAll(constants, arguments);
        }
      };
    }

    @Override
    public void visitEnd() {
      constants.forEach(this::useConstant);
    }

    private void useConstant(Object constant) {
      if (constant instanceof Handle handle) {
        use(handle.getOwner(), handle.getName(), handle.getDesc());
      } else if (constant instanceof ConstantDynamic dynamic) {
        useConstant(dynamic.getBootstrapMethod());
        for (int i = 0; i < dynamic.getBootstrapMethodArgumentCount(); i++) {
          useConstant(dynamic.getBootstrapMethodArgument(i));
        }
      }
    }

    private void use(String owner, String member, String descriptor) {
      references.add(new Reference(owner.replace('/', '.'), member, descriptor));
      exits |= isExit(owner, member);
    }
  }

  /** Turns {@code System.exit(1)} into {@code Hooks.exit(1)}, and {@code System::exit} likewise. */
  private static final class ExitRedirect extends ClassVisitor {
    ExitRedirect(ClassWriter writer) {
      super(Opcodes.ASM9, writer);
    }

    @Override
    public MethodVisitor visitMethod(
        int access,
        String method,
        String descriptor,
        @Nullable String signature,
        String @Nullable [] thrown) {
      MethodVisitor writer = super.visitMethod(access, method, descriptor, signature, thrown);
      return new MethodVisitor(Opcodes.ASM9, writer) {
        @Override
        public void visitMethodInsn(
            int opcode, String owner, String used, String type, boolean isInterface) {
          String target = isExit(owner, used) ? HOOKS : owner;
          super.visitMethodInsn(opcode, target, used, type, isInterface);
        }

        @Override
        public void visitInvokeDynamicInsn(
            String used, String type, Handle bootstrap, Object... arguments) {
          Object[] redirected = Arrays.stream(arguments).map(ExitRedirect::redirect).toArray();
          super.visitInvokeDynamicInsn(used, type, bootstrap, redirected);
        }
      };
    }

    private static Object redirect(Object constant) {
      if (constant instanceof Handle handle && isExit(handle.getOwner(), handle.getName())) {
        return new Handle(handle.getTag(), HOOKS, handle.getName(), handle.getDesc(), false);
      }
      return constant;
    }
  }
}
