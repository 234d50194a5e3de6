package io.github.witnesskit.replay.jvm.meter;

import io.github.witnesskit.replay.jvm.child.Meter;
import io.github.witnesskit.replay.jvm.compile.Stubs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Adds the calls of {@link Meter} to one method.
 *
 * <pre>{@code
 * before: while (x < n) x = a[x];
 * after:  step(); block(0);
 *         loop: block(1); ints(x, n, 0); if (x >= n) goto end;
 *         block(2); index(a, x, 1); x = a[x]; step(); goto loop;
 *         end: block(3);
 * }</pre>
 *
 * <p>The calls work on copies of the operands, and add no jump and no variable. So the stack map
 * frames stay as they are.
 *
 * <p>A step throws once the run is over. It stands at the entry and before each jump backwards, and
 * never at the start of a handler: that of {@code synchronized} would catch its own throw for ever.
 */
final class MeteredMethod extends MethodVisitor implements Opcodes {
  private static final String METER = Meter.class.getName().replace('.', '/');
  private static final String VERIFIER = Stubs.PACKAGE.replace('.', '/') + "/Verifier";
  private static final String HOOKS = "witnesskit$/Hooks";
  private static final String TWO_OBJECTS = "(Ljava/lang/Object;Ljava/lang/Object;I)V";

  /** The most that a call of the meter puts on the stack: two longs and a site. */
  private static final int EXTRA_STACK = 5;

  /** What the last instruction has left on the stack, as far as the next one cares. */
  private enum Top {
    /** As that of {@code lcmp} or of a probe, whose test tells the search nothing. */
    OUTCOME,
    HASH_OF_TEXT,
    TEXT_CONSTANT,
    OTHER
  }

  private final MethodVisitor out;
  private final Sites sites;
  private final int file;
  private final Set<Label> behind = new HashSet<>();
  private boolean startsBlock = true;
  private Top top = Top.OTHER;
  private int line;
  private String lastConstant = "";
  private int lastHashSite;

  /** The site of the latest switch on a String, and the hashes of its cases. */
  private int textSwitchSite;

  private Set<Integer> textSwitchHashes = Set.of();

  MeteredMethod(MethodVisitor out, Sites sites, int file) {
    super(ASM9, out);
    this.out = out;
    this.sites = sites;
    this.file = file;
  }

  @Override
  public void visitCode() {
    out.visitCode();
    call("step", "()V");
  }

  @Override
  public void visitMaxs(int stack, int locals) {
    out.visitMaxs(stack + EXTRA_STACK, locals);
  }

  @Override
  public void visitLabel(Label label) {
    behind.add(label);
    out.visitLabel(label);
  }

  @Override
  public void visitLineNumber(int number, Label start) {
    line = number;
    out.visitLineNumber(number, start);
  }

  /** Each handler and each target of a jump has a frame. */
  @Override
  public void visitFrame(
      int type, int localCount, Object[] locals, int stackCount, Object[] stack) {
    out.visitFrame(type, localCount, locals, stackCount, stack);
    startsBlock = true;
    top = Top.OTHER;
  }

  @Override
  public void visitInsn(int opcode) {
    begin();
    switch (opcode) {
      case LCMP -> compareInPlace("lcmp", "(JJI)I");
      case FCMPL -> compareInPlace("fcmpl", "(FFI)I");
      case FCMPG -> compareInPlace("fcmpg", "(FFI)I");
      case DCMPL -> compareInPlace("dcmpl", "(DDI)I");
      case DCMPG -> compareInPlace("dcmpg", "(DDI)I");
      default -> {
        reportOperands(opcode);
        out.visitInsn(opcode);
      }
    }
  }

  private void reportOperands(int opcode) {
    switch (opcode) {
      case IDIV, IREM -> intWithZero();
      case LDIV, LREM -> longWithZero();
      case IALOAD, LALOAD, FALOAD, DALOAD, AALOAD, BALOAD, CALOAD, SALOAD -> index(DUP2);
      // array, index, value  becomes  array, index, value, array, index
      case IASTORE, FASTORE, AASTORE, BASTORE, CASTORE, SASTORE -> index(DUP_X2, POP, DUP2_X1);
      case LASTORE, DASTORE -> index(DUP2_X2, POP2, DUP2_X2);
      default -> {}
    }
  }

  @Override
  public void visitJumpInsn(int opcode, Label target) {
    Top tested = begin();
    if (opcode >= IF_ICMPEQ && opcode <= IF_ICMPLE) {
      report("ints", "(III)V", DUP2);
    } else if (opcode >= IFEQ && opcode <= IFLE && tested != Top.OUTCOME) {
      intWithZero();
    }
    if (behind.contains(target)) {
      call("step", "()V");
    }
    out.visitJumpInsn(opcode, target);
    startsBlock = true;
  }

  @Override
  public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... targets) {
    List<Integer> keys = new ArrayList<>();
    for (int i = 0; i < targets.length; i++) {
      if (!targets[i].equals(otherwise)) {
        keys.add(min + i);
      }
    }
    reportSwitch(keys);
    out.visitTableSwitchInsn(min, max, otherwise, targets);
  }

  @Override
  public void visitLookupSwitchInsn(Label otherwise, int[] values, Label[] targets) {
    List<Integer> keys = new ArrayList<>();
    for (int value : values) {
      keys.add(value);
    }
    reportSwitch(keys);
    out.visitLookupSwitchInsn(otherwise, values, targets);
  }

  /**
   * javac turns {@code switch (s) { case "a": }} into {@code switch (s.hashCode()) { case 97: if
   * (s.equals("a")) }}. No search can work back from a hash, so the labels are gathered as they
   * follow, and the call of {@code hashCode} reports them.
   */
  private void reportSwitch(List<Integer> keys) {
    if (begin() == Top.HASH_OF_TEXT) {
      textSwitchSite = lastHashSite;
      textSwitchHashes = new HashSet<>(keys);
      return;
    }
    textSwitchHashes = Set.of();
    out.visitInsn(DUP);
    push(sites.newSwitch(keys));
    call("cases", "(II)V");
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    Top argument = begin();
    String member = name + descriptor;
    if (owner.equals("java/lang/Long") && member.equals("compare(JJ)I")) {
      compareInPlace("lcmp", "(JJI)I");
      return;
    }
    if (owner.equals("java/lang/Double") && member.equals("compare(DD)I")) {
      compareInPlace("compare", "(DDI)I");
      return;
    }
    if (owner.equals(HOOKS)) {
      top = Top.OUTCOME;
    } else if (owner.equals(VERIFIER) && Stubs.isInput(name)) {
      push(file);
      push(line);
      call("reads", "(II)V");
    } else if (owner.equals("java/lang/String") && member.equals("hashCode()I")) {
      lastHashSite = report("textCases", "(Ljava/lang/String;I)V", DUP);
      top = Top.HASH_OF_TEXT;
    } else if (opcode == INVOKESTATIC) {
      reportStaticCall(owner + "." + member);
    } else if (owner.startsWith("java/lang/") || owner.startsWith("java/util/")) {
      boolean isLabel =
          name.equals("equals")
              && argument == Top.TEXT_CONSTANT
              && textSwitchHashes.contains(lastConstant.hashCode());
      if (isLabel) {
        sites.addTextCase(textSwitchSite, lastConstant);
      }
      reportCall(member);
    }
    out.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
  }

  private void reportStaticCall(String method) {
    switch (method) {
      case "java/lang/Integer.compare(II)I", "java/lang/Character.compare(CC)I" ->
          report("ints", "(III)V", DUP2);
      case "java/lang/Float.compare(FF)I" -> report("floats", "(FFI)V", DUP2);
      case "java/lang/Math.floorDiv(II)I", "java/lang/Math.floorMod(II)I" -> intWithZero();
      case "java/lang/Math.floorDiv(JJ)J", "java/lang/Math.floorMod(JJ)J" -> longWithZero();
      case "java/util/Objects.equals(Ljava/lang/Object;Ljava/lang/Object;)Z" ->
          report("same", TWO_OBJECTS, DUP2);
      default -> {}
    }
  }

  /** The meter passes over a receiver that turns out to be no text, box or list. */
  private void reportCall(String member) {
    switch (member) {
      case "equals(Ljava/lang/Object;)Z",
          "equalsIgnoreCase(Ljava/lang/String;)Z",
          "contentEquals(Ljava/lang/CharSequence;)Z",
          "compareTo(Ljava/lang/Object;)I",
          "compareTo(Ljava/lang/String;)I",
          "compareTo(Ljava/lang/Integer;)I",
          "compareTo(Ljava/lang/Long;)I",
          "compareToIgnoreCase(Ljava/lang/String;)I" ->
          report("same", TWO_OBJECTS, DUP2);
      case "startsWith(Ljava/lang/String;)Z" -> report("starts", TWO_OBJECTS, DUP2);
      case "endsWith(Ljava/lang/String;)Z" -> report("ends", TWO_OBJECTS, DUP2);
      case "contains(Ljava/lang/CharSequence;)Z",
          "indexOf(Ljava/lang/String;)I",
          "lastIndexOf(Ljava/lang/String;)I",
          "split(Ljava/lang/String;)[Ljava/lang/String;" ->
          report("contains", TWO_OBJECTS, DUP2);
      // text, part, start  becomes  text, part, start, text, part
      case "indexOf(Ljava/lang/String;I)I",
          "lastIndexOf(Ljava/lang/String;I)I",
          "startsWith(Ljava/lang/String;I)Z" ->
          report("contains", TWO_OBJECTS, DUP_X2, POP, DUP2_X1);
      case "indexOf(I)I", "lastIndexOf(I)I" ->
          report("containsCharacter", "(Ljava/lang/Object;II)V", DUP2);
      case "contains(Ljava/lang/Object;)Z",
          "containsKey(Ljava/lang/Object;)Z",
          "get(Ljava/lang/Object;)Ljava/lang/Object;" ->
          report("member", TWO_OBJECTS, DUP2);
      case "isEmpty()Z" -> report("empty", "(Ljava/lang/Object;I)V", DUP);
      case "charAt(I)C",
          "codePointAt(I)I",
          "substring(I)Ljava/lang/String;",
          "get(I)Ljava/lang/Object;" ->
          index(DUP2);
      case "setCharAt(IC)V" -> index(DUP_X2, POP, DUP2_X1);
      // text, start, end  becomes  text, start, end, text, end
      case "substring(II)Ljava/lang/String;" -> {
        report("ints", "(III)V", DUP2);
        index(DUP2_X1, POP2, DUP_X2, SWAP, DUP_X1);
      }
      default -> {}
    }
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    if (opcode == NEW) {
      // A frame names an object that is not initialised yet by the label of its NEW.
      out.visitTypeInsn(opcode, type);
      begin();
      return;
    }
    begin();
    if (opcode == ANEWARRAY) {
      report("allocates", "(II)V", DUP);
    } else if (opcode == INSTANCEOF) {
      top = Top.OUTCOME;
    }
    out.visitTypeInsn(opcode, type);
  }

  @Override
  public void visitIntInsn(int opcode, int operand) {
    begin();
    if (opcode == NEWARRAY) {
      report("allocates", "(II)V", DUP);
    }
    out.visitIntInsn(opcode, operand);
  }

  @Override
  public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
    begin();
    if (dimensions == 1) {
      report("allocates", "(II)V", DUP);
    } else {
      report("allocates", "(III)V", DUP2);
    }
    out.visitMultiANewArrayInsn(descriptor, dimensions);
  }

  @Override
  public void visitLdcInsn(Object constant) {
    begin();
    if (constant instanceof String text) {
      lastConstant = text;
      top = Top.TEXT_CONSTANT;
    }
    out.visitLdcInsn(constant);
  }

  @Override
  public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
    begin();
    out.visitFieldInsn(opcode, owner, name, descriptor);
  }

  @Override
  public void visitVarInsn(int opcode, int variable) {
    begin();
    out.visitVarInsn(opcode, variable);
  }

  @Override
  public void visitIincInsn(int variable, int increment) {
    begin();
    out.visitIincInsn(variable, increment);
  }

  @Override
  public void visitInvokeDynamicInsn(
      String name, String descriptor, Handle bootstrap, Object... arguments) {
    begin();
    out.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
  }

  /** Begins an instruction, and returns what the one before has left. */
  private Top begin() {
    if (startsBlock) {
      startsBlock = false;
      push(sites.newBlock());
      call("block", "(I)V");
    }
    Top left = top;
    top = Top.OTHER;
    return left;
  }

  /** No instruction copies two longs, so the meter does the comparison too. */
  private void compareInPlace(String method, String descriptor) {
    report(method, descriptor);
    top = Top.OUTCOME;
  }

  private void intWithZero() {
    report("ints", "(III)V", DUP, ICONST_0);
  }

  private void longWithZero() {
    report("longs", "(JJI)V", DUP2, LCONST_0);
  }

  private void index(int... copying) {
    report("index", "(Ljava/lang/Object;II)V", copying);
  }

  /** Copies operands with some instructions, and hands them to the meter with a new site. */
  private int report(String method, String descriptor, int... copying) {
    for (int opcode : copying) {
      out.visitInsn(opcode);
    }
    int site = sites.newComparison();
    push(site);
    call(method, descriptor);
    return site;
  }

  private void push(int number) {
    if (number <= Short.MAX_VALUE) {
      out.visitIntInsn(SIPUSH, number);
    } else {
      out.visitLdcInsn(number);
    }
  }

  private void call(String method, String descriptor) {
    out.visitMethodInsn(INVOKESTATIC, METER, method, descriptor, false);
  }
}
