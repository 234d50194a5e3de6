package io.github.witnesskit.replay.jvm.child;

import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/**
 * The log of a search, in a file that is mapped into memory. A record costs no system call, and is
 * still there if the JVM dies. The file starts with the number of bytes that follow, which the
 * parent sets to 0 before each run.
 */
final class MappedLog extends OutputStream {
  private static final int CAPACITY = 64 << 20;

  private final ByteBuffer memory;

  MappedLog(String path) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(path, "rw")) {
      memory = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, CAPACITY);
    }
  }

  @Override
  public void write(int single) throws IOException {
    write(new byte[] {(byte) single}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    int used = memory.getInt(0);
    if (length > CAPACITY - Integer.BYTES - used) {
      throw new IOException("the log is full");
    }
    memory.put(Integer.BYTES + used, bytes, offset, length);
    memory.putInt(0, used + length);
  }
}
