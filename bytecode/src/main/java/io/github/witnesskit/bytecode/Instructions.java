package io.github.witnesskit.bytecode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Collects a method's lines, nondet calls and control flow, each by its offset. */
final class Instructions extends MethodVisitor {
  private static final String OWNER = CompiledClass.VERIFIER.replace('.', '/');

  /** Control can go from one instruction to another, without an exception. */
  record Flow(int from, int to) {}

  /**
   * An entry of the exception table, which covers from {@code start} up to {@code end}.
   *
   * @param any whether it catches everything, as that of a {@code finally} does
   */
  record Guard(int start, int end, int handler, boolean any) {}

  /** The line of each instruction; -1 if the class file has none. */
  final Map<Integer, Integer> lines = new HashMap<>();

  /** The name of the method that each call of {@code Verifier.nondet*} calls. */
  final NavigableMap<Integer, String> calls = new TreeMap<>();

  final List<Flow> jumps = new ArrayList<>();
  final List<Guard> guards = new ArrayList<>();

  /** The instruction before each that control can reach by not jumping. */
  final Map<Integer, Integer> previous = new HashMap<>();

  private final Map<Label, Integer> labels = new HashMap<>();

  /** What names a label, and so waits until all labels have their offsets. */
  private final List<Runnable> pending = new ArrayList<>();

  private int offset = -1;
  private int line = -1;
  private boolean continues;

  Instructions() {
    super(Opcodes.ASM9);
  }

  /** Comes before each instruction, its labels and its line. */
  void begin(int next) {
    if (continues) {
      previous.put(next, offset);
    }
    offset = next;
    continues = true;
    lines.put(offset, line);
  }

  @Override
  public void visitLabel(Label label) {
    labels.put(label, offset);
  }

  @Override
  public void visitLineNumber(int number, Label start) {
    line = number;
    lines.put(offset, line);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    if (opcode == Opcodes.INVOKESTATIC && owner.equals(OWNER) && name.startsWith("nondet")) {
      calls.put(offset, name);
    }
  }

  @Override
  public void visitInsn(int opcode) {
    continues = opcode != Opcodes.ATHROW && (opcode < Opcodes.IRETURN || opcode > Opcodes.RETURN);
  }

  @Override
  public void visitJumpInsn(int opcode, Label target) {
    jump(target);
    continues = opcode != Opcodes.GOTO;
  }

  @Override
  public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... cases) {
    choose(otherwise, cases);
  }

  @Override
  public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] cases) {
    choose(otherwise, cases);
  }

  @Override
  public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
    pending.add(() -> guards.add(new Guard(at(start), at(end), at(handler), type == null)));
  }

  @Override
  public void visitEnd() {
    pending.forEach(Runnable::run);
    pending.clear();
    labels.clear();
  }

  private void choose(Label otherwise, Label[] cases) {
    jump(otherwise);
    for (Label target : cases) {
      jump(target);
    }
    continues = false;
  }

  private void jump(Label target) {
    int from = offset;
    pending.add(() -> jumps.add(new Flow(from, at(target))));
  }

  private int at(Label label) {
    return labels.getOrDefault(label, offset);
  }
}
