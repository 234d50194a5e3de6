package io.github.witnesskit.replay.jvm;

import io.github.witnesskit.replay.jvm.child.Hooks;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A class of the copy, and what its constant pool says that it uses. */
final class TaskClass {
  /** A field or method. Its owner has dots, as in {@code java.lang.String}. */
  record Reference(String owner, String name, String descriptor) {}

  private static final int POOL_START = 10;
  private static final int TEXT = 1;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;
  private static final int CLASS = 7;
  private static final int FIELD = 9;
  private static final int INTERFACE_METHOD = 11;

  /** The bytes after each tag of the pool; see section 4.4 of the JVM specification. */
  private static final int[] SIZES = {
    0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2
  };

  private static final Reference EXIT = new Reference("java.lang.System", "exit", "(I)V");

  final String name;

  /** The number of its source. */
  final int file;

  final List<Reference> references = new ArrayList<>();

  /** Its superclass and interfaces. */
  final List<String> supertypes = new ArrayList<>();

  /** The name and descriptor of each field and method that it declares, as in {@code run()V}. */
  final Set<String> members = new HashSet<>();

  private final ByteBuffer in;
  private final int[] entries;
  private final int poolEnd;
  private final List<Integer> exits = new ArrayList<>();

  TaskClass(String name, int file, byte[] bytes) throws IOException {
    this.name = name;
    this.file = file;
    in = ByteBuffer.wrap(bytes).position(POOL_START);
    entries = new int[in.getChar(POOL_START - 2)];
    int index = 1;
    while (index < entries.length) {
      int tag = in.get();
      int start = in.position();
      entries[index] = start;
      in.position(start + SIZES[tag] + (tag == TEXT ? in.getChar(start) : 0));
      index += tag == LONG || tag == DOUBLE ? 2 : 1;
    }
    poolEnd = in.position();
    readReferences();
    readMembers();
  }

  boolean hasInitialiser() {
    return members.contains("<clinit>()V");
  }

  /** Its bytecode, in which {@code System.exit} is {@link Hooks#exit}, so that the JVM lives on. */
  byte[] bytes() throws IOException {
    if (exits.isEmpty() || entries.length + 2 > Character.MAX_VALUE) {
      return in.array();
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.write(in.array(), 0, poolEnd);
    out.write(TEXT);
    out.writeUTF(Hooks.class.getName().replace('.', '/'));
    out.write(CLASS);
    out.writeShort(entries.length);
    out.write(in.array(), poolEnd, in.limit() - poolEnd);
    ByteBuffer patched = ByteBuffer.wrap(bytes.toByteArray());
    patched.putChar(POOL_START - 2, (char) (entries.length + 2));
    exits.forEach(entry -> patched.putChar(entry, (char) (entries.length + 1)));
    return patched.array();
  }

  private void readReferences() throws IOException {
    for (int entry : entries) {
      if (entry > 0 && in.get(entry - 1) >= FIELD && in.get(entry - 1) <= INTERFACE_METHOD) {
        int member = entries[in.getChar(entry + 2)];
        Reference reference =
            new Reference(
                className(in.getChar(entry)),
                text(in.getChar(member)),
                text(in.getChar(member + 2)));
        references.add(reference);
        if (reference.owner.equals(EXIT.owner) && reference.name.equals(EXIT.name)) {
          exits.add(entry);
        }
      }
    }
  }

  private void readMembers() throws IOException {
    in.getInt(); // Its flags and its own name.
    supertypes.add(className(in.getChar()));
    for (int left = in.getChar(); left > 0; left--) {
      supertypes.add(className(in.getChar()));
    }
    for (int fieldsAndMethods = 0; fieldsAndMethods < 2; fieldsAndMethods++) {
      for (int left = in.getChar(); left > 0; left--) {
        in.getChar(); // Its flags.
        members.add(text(in.getChar()) + text(in.getChar()));
        for (int attributes = in.getChar(); attributes > 0; attributes--) {
          in.position(in.position() + 6 + in.getInt(in.position() + 2));
        }
      }
    }
  }

  private String className(int index) throws IOException {
    return text(in.getChar(entries[index])).replace('/', '.');
  }

  private String text(int index) throws IOException {
    return new DataInputStream(new ByteArrayInputStream(in.array(), entries[index], in.limit()))
        .readUTF();
  }
}
