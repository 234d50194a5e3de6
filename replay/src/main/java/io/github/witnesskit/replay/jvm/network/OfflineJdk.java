package io.github.witnesskit.replay.jvm.network;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.replay.jvm.child.Offline;
import io.github.witnesskit.replay.jvm.compile.Javac;
import io.github.witnesskit.replay.jvm.compile.TaskClass;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Copies of the few classes through which the JDK asks the operating system for the network, in
 * which those methods call {@link Offline}. Sockets, channels, URLs and HttpClient all end there,
 * also if a program gets to them by reflection.
 */
public final class OfflineJdk {
  private static final Map<String, String> RESOLVER =
      Map.of(
          "lookupAllHostAddr", "lookUp",
          "getHostByAddr", "lookUpName",
          "getLocalHostName", "hostName",
          "isReachable0", "isReachable");

  /**
   * By class, each method and its stand-in. A JDK that lacks one has other ways out, as that for
   * Windows does.
   */
  private static final Map<String, Map<String, String>> IN_EVERY_JDK =
      Map.of(
          "sun/nio/ch/Net",
          Map.of(
              "connect0",
              "connect",
              "listen",
              "listen",
              "joinOrDrop4",
              "send",
              "joinOrDrop6",
              "send"),
          "sun/nio/ch/DatagramChannelImpl",
          Map.of("send0", "send", "receive0", "listen"),
          "java/net/Inet4AddressImpl",
          RESOLVER,
          "java/net/Inet6AddressImpl",
          RESOLVER,
          "java/lang/ProcessImpl",
          Map.of("forkAndExec", "startProcess"),
          "java/lang/Runtime",
          Map.of("load0", "runNativeCode", "loadLibrary0", "loadLibrary"));

  /** Java 17 has old sockets that a property turns on, and Java 22 calls C without a library. */
  private static final Map<String, Map<String, String>> IN_SOME_JDKS =
      Map.of(
          "java/net/PlainSocketImpl", Map.of("socketCreate", "runNativeCode"),
          "java/net/PlainDatagramSocketImpl", Map.of("datagramSocketCreate", "runNativeCode"),
          "java/lang/foreign/Linker", Map.of("nativeLinker", "runNativeCode"));

  private static final String DIRECTORY = "offline";

  private OfflineJdk() {}

  /**
   * Writes the copies, and returns the options with which a JVM uses them.
   *
   * @throws InputException if this JDK is not built as expected, so that the program must not run
   */
  public static List<String> install(Workspace workspace) throws IOException {
    for (Map.Entry<String, Map<String, String>> each : IN_EVERY_JDK.entrySet()) {
      if (!copy(each.getKey(), each.getValue(), workspace)) {
        throw refusal();
      }
    }
    for (Map.Entry<String, Map<String, String>> each : IN_SOME_JDKS.entrySet()) {
      copy(each.getKey(), each.getValue(), workspace);
    }
    try (InputStream in = Javac.bytecodeOf(Offline.class)) {
      workspace.write("stand-ins/" + Javac.pathOf(Offline.class), in.readAllBytes());
    }
    return List.of(
        "--patch-module=java.base=" + workspace.resolve(DIRECTORY),
        "--add-reads=java.base=ALL-UNNAMED",
        "-Xbootclasspath/a:" + workspace.resolve("stand-ins"));
  }

  /** False if the JDK has no such class. */
  private static boolean copy(String className, Map<String, String> standIns, Workspace workspace)
      throws IOException {
    byte[] original;
    try (InputStream in = Object.class.getModule().getResourceAsStream(className + ".class")) {
      if (in == null) {
        return false;
      }
      original = in.readAllBytes();
    }
    ClassReader reader = TaskClass.readerOf(original);
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    Diversion diversion = new Diversion(writer, standIns);
    reader.accept(diversion, 0);
    if (!diversion.found.containsAll(standIns.keySet())) {
      throw refusal();
    }
    byte[] copy = TaskClass.withVersionOf(original, writer.toByteArray());
    workspace.write(DIRECTORY + "/" + className + ".class", copy);
    return true;
  }

  private static InputException refusal() {
    return new InputException(
        Code.UNSUPPORTED,
        Place.NONE,
        "the program may reach the network, which replay cannot prevent with this JDK; "
            + Budget.HOW_TO_ALLOW_NETWORK);
  }

  /**
   * Makes methods call their stand-ins first. A native one then has no other code.
   *
   * <pre>{@code
   * before: native int connect0(boolean ipv6, FileDescriptor fd, InetAddress remote, int port);
   * after:  int connect0(...) {Offline.connect(remote); throw null;}
   * before: native String getLocalHostName();
   * after:  String getLocalHostName() {return Offline.hostName();}
   * before: void loadLibrary0(Class<?> from, String name) {...}
   * after:  void loadLibrary0(Class<?> from, String name) {Offline.loadLibrary(name); ...}
   * }</pre>
   */
  private static final class Diversion extends ClassVisitor {
    private final Map<String, String> standIns;
    private final Set<String> found = new HashSet<>();

    Diversion(ClassWriter writer, Map<String, String> standIns) {
      super(Opcodes.ASM9, writer);
      this.standIns = standIns;
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access,
        String name,
        String descriptor,
        @Nullable String signature,
        String @Nullable [] thrown) {
      String standInName = standIns.get(name);
      if (standInName == null) {
        return super.visitMethod(access, name, descriptor, signature, thrown);
      }
      Method standIn =
          Arrays.stream(Offline.class.getMethods())
              .filter(method -> method.getName().equals(standInName))
              .findFirst()
              .orElseThrow();
      MethodVisitor code =
          super.visitMethod(access & ~Opcodes.ACC_NATIVE, name, descriptor, signature, thrown);
      code.visitCode();
      if (call(standIn, code, access, descriptor)) {
        found.add(name);
      }

      Type result = Type.getReturnType(standIn);
      if (!result.equals(Type.VOID_TYPE)) {
        code.visitInsn(result.getOpcode(Opcodes.IRETURN));
      } else if ((access & Opcodes.ACC_NATIVE) != 0) {
        code.visitInsn(Opcodes.ACONST_NULL);
        code.visitInsn(Opcodes.ATHROW);
      } else {
        // ASM would copy the method's bytes over ours if it saw its own writer.
        return new MethodVisitor(Opcodes.ASM9, code) {};
      }
      code.visitMaxs(0, 0);
      code.visitEnd();
      return null;
    }

    /** A stand-in takes nothing, or the first argument of its type. False if there is none. */
    private static boolean call(Method standIn, MethodVisitor code, int access, String descriptor) {
      List<Type> parameters = List.of(Type.getArgumentTypes(descriptor));
      for (Type wanted : Type.getArgumentTypes(standIn)) {
        int index = parameters.indexOf(wanted);
        if (index < 0) {
          return false;
        }
        int receiverSlots = (access & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
        int earlierSlots = parameters.subList(0, index).stream().mapToInt(Type::getSize).sum();
        code.visitVarInsn(Opcodes.ALOAD, receiverSlots + earlierSlots);
      }
      code.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          Type.getInternalName(Offline.class),
          standIn.getName(),
          Type.getMethodDescriptor(standIn),
          false);
      return true;
    }
  }
}
