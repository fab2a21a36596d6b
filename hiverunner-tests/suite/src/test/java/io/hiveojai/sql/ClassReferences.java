package io.hiveojai.sql;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** Lists the fields and methods that a class file refers to. */
final class ClassReferences {
  private ClassReferences() {}

  /** Each is the owner's binary name, the member's name and its descriptor. */
  static List<String[]> of(InputStream classFile) throws IOException {
    DataInputStream in = new DataInputStream(classFile);
    in.readLong();
    Object[] pool = new Object[in.readUnsignedShort()];
    List<int[]> members = new ArrayList<>();
    for (int i = 1; i < pool.length; i++) {
      int tag = in.readUnsignedByte();
      if (tag == 1) {
        pool[i] = in.readUTF();
      } else if (tag == 5 || tag == 6) {
        // A long or a double takes two places.
        pool[i++] = in.readLong();
      } else if (tag == 7 || tag == 8 || tag == 16) {
        pool[i] = in.readUnsignedShort();
      } else if (tag == 15) {
        in.readFully(new byte[3]);
      } else {
        pool[i] = new int[] {in.readUnsignedShort(), in.readUnsignedShort()};
        if (tag >= 9 && tag <= 11) {
          members.add((int[]) pool[i]);
        }
      }
    }
    List<String[]> references = new ArrayList<>();
    for (int[] member : members) {
      String owner = (String) pool[(Integer) pool[member[0]]];
      int[] nameAndType = (int[]) pool[member[1]];
      references.add(
          new String[] {
            owner.replace('/', '.'), (String) pool[nameAndType[0]], (String) pool[nameAndType[1]]
          });
    }
    return references;
  }
}
