package io.hiveojai.store.io;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.function.IOConsumer;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.ojai.Value.Type;

/** Writes and reads the small binary messages that pass between processes, such as a split. */
public final class Wire {
  private Wire() {}

  public static byte[] encode(IOConsumer<DataOutput> content) throws IOException {
    ByteBuilder bytes = new ByteBuilder();
    content.accept(new DataOutputStream(bytes));
    return bytes.toArray();
  }

  public static DataInput input(byte[] bytes) {
    return new DataInputStream(new ByteArrayInputStream(bytes));
  }

  public static void writeBytes(DataOutput out, byte[] bytes) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  public static byte[] readBytes(DataInput in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }

  public static void writeList(DataOutput out, List<byte[]> list) throws IOException {
    out.writeInt(list.size());
    for (byte[] bytes : list) {
      writeBytes(out, bytes);
    }
  }

  public static List<byte[]> readList(DataInput in) throws IOException {
    List<byte[]> list = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      list.add(readBytes(in));
    }
    return list;
  }

  public static void writeScalarShape(DataOutput out, Shape shape) throws IOException {
    out.writeByte(shape.type().getCode());
    out.writeByte(shape.precision());
    out.writeByte(shape.scale());
  }

  public static Shape readScalarShape(DataInput in) throws IOException {
    Type type = Type.valueOf(in.readByte());
    Shape decimal = Shape.decimal(in.readByte(), in.readByte());
    return type == Type.DECIMAL ? decimal : Shape.of(type);
  }

  public static void writeUuid(DataOutput out, UUID uuid) throws IOException {
    out.writeLong(uuid.getMostSignificantBits());
    out.writeLong(uuid.getLeastSignificantBits());
  }

  public static UUID readUuid(DataInput in) throws IOException {
    return new UUID(in.readLong(), in.readLong());
  }
}
