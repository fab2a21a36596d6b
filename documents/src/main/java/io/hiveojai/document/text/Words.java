package io.hiveojai.document.text;

import com.google.common.base.Throwables;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.ByteOrder;

/** Reads text eight bytes at a time. The first byte is the lowest of a word. */
public final class Words {
  /** Multiplied by a byte, this repeats it across a word. */
  public static final long ONES = 0x0101010101010101L;

  private static final MethodHandle READ = reader();

  private Words() {}

  /** The eight bytes from the index on. Those beyond the array are 0. */
  public static long at(byte[] bytes, int index) {
    try {
      return index <= bytes.length - Long.BYTES
          ? (long) READ.invokeExact(bytes, index)
          : assemble(bytes, index);
    } catch (Throwable e) {
      Throwables.throwIfUnchecked(e);
      throw new AssertionError(e);
    }
  }

  /** As {@link #at}, with only the first {@code count} bytes, which are one to eight. */
  public static long first(byte[] bytes, int index, int count) {
    return at(bytes, index) & (-1L >>> (-count * Byte.SIZE));
  }

  /** The place of the first byte that is not 0, or 8 if there is none. */
  public static int firstSet(long word) {
    return Long.numberOfTrailingZeros(word) >>> 3;
  }

  private static long assemble(byte[] bytes, int index) {
    long word = 0;
    for (int at = Math.min(bytes.length, index + Long.BYTES) - 1; at >= index; at--) {
      word = word << Byte.SIZE | (bytes[at] & 0xFF);
    }
    return word;
  }

  /** From Java 9 on, a VarHandle reads a word in one instruction. This class is Java 8 code. */
  private static MethodHandle reader() {
    try {
      Object view =
          MethodHandles.class
              .getMethod("byteArrayViewVarHandle", Class.class, ByteOrder.class)
              .invoke(null, long[].class, ByteOrder.LITTLE_ENDIAN);
      Class<?> modes = Class.forName("java.lang.invoke.VarHandle$AccessMode");
      return (MethodHandle)
          modes
              .getEnclosingClass()
              .getMethod("toMethodHandle", modes)
              .invoke(view, modes.getField("GET").get(null));
    } catch (ReflectiveOperationException onJava8) {
      try {
        return MethodHandles.lookup()
            .findStatic(
                Words.class,
                "assemble",
                MethodType.methodType(long.class, byte[].class, int.class));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("Cannot find Words.assemble.", e);
      }
    }
  }
}
