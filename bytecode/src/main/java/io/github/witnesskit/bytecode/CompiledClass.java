package io.github.witnesskit.bytecode;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.source.SourceLimits;
import io.github.witnesskit.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** The methods of one class file. It does not change once it is read. */
final class CompiledClass {
  static final String VERIFIER = "org.sosy_lab.sv_benchmarks.Verifier";

  private static final int MAGIC = 0xcafebabe;

  private final String className;

  /** By their names, with and without the descriptor. */
  private final Map<String, CompiledMethod> methods = new HashMap<>();

  private final Set<String> overloaded = new HashSet<>();

  private CompiledClass(String className) {
    this.className = className;
  }

  /** Reads the class of a name with slashes, without closing the stream. */
  static CompiledClass read(InputStream in, String name) throws IOException {
    CompiledClass compiled = new CompiledClass(name.replace('/', '.'));
    byte[] bytes = Limits.bound(in, SourceLimits.JAVA_SOURCE_BYTES, name + ".class").readAllBytes();
    if (bytes.length < Integer.BYTES || ByteBuffer.wrap(bytes).getInt() != MAGIC) {
      throw compiled.problem("is no class file");
    }
    try {
      Parser parser = new Parser(bytes);
      if (!name.equals(parser.getClassName())) {
        throw compiled.problem("holds another class");
      }
      parser.accept(compiled.new Members(parser), ClassReader.SKIP_FRAMES);
      return compiled;
    } catch (RuntimeException | StackOverflowError e) {
      // ASM checks nothing but the version, and follows nested annotations by recursion.
      throw compiled.problem("is damaged, or is for a later Java");
    }
  }

  CompiledMethod method(String name) throws InputException {
    if (overloaded.contains(name)) {
      throw problem("has several methods " + Printable.excerpt(name) + "; add the descriptor");
    }
    CompiledMethod method = methods.get(name);
    if (method == null) {
      throw problem("has no method " + Printable.excerpt(name));
    }
    return method;
  }

  private InputException problem(String what) {
    return new InputException(
        Code.BAD_CLASS_FILE, Place.of(className), "the file of " + className + " " + what);
  }

  /** ASM tells offsets to its reader's subclass, and everything else to a visitor. */
  private static final class Parser extends ClassReader {
    private @Nullable Instructions current;

    Parser(byte[] bytes) {
      super(bytes);
    }

    @Override
    protected void readBytecodeInstructionOffset(int offset) {
      if (current != null) {
        current.begin(offset);
      }
    }
  }

  private final class Members extends ClassVisitor {
    private final Parser parser;
    private @Nullable String sourceFile;

    Members(Parser parser) {
      super(Opcodes.ASM9);
      this.parser = parser;
    }

    @Override
    public void visitSource(@Nullable String source, @Nullable String debug) {
      sourceFile = source;
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      Instructions code = new Instructions();
      CompiledMethod method = new CompiledMethod(className, sourceFile, name + descriptor, code);
      methods.put(name + descriptor, method);
      if (methods.put(name, method) != null) {
        overloaded.add(name);
      }
      parser.current = code;
      return code;
    }
  }
}
