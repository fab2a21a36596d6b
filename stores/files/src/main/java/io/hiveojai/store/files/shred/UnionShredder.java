package io.hiveojai.store.files.shred;

import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.vector.UnionVector;
import io.hiveojai.store.files.layout.Layout;
import io.hiveojai.store.files.layout.ScalarKey;
import java.util.Arrays;
import org.ojai.Value;

/** Gives each value at one path to the branch for its type, and records which that was. */
final class UnionShredder {
  private final Layout layout;
  private final ColumnWriter column;
  private final Shredder[] branches;

  /** By {@link ScalarKey}. */
  private final byte[] tagOfKey = new byte[ScalarKey.LIMIT];

  /** The slots that get no value are left as they start, which is absent. */
  private byte[] tags = {};

  private int lastSlot = -1;

  UnionShredder(Layout layout, ShreddedColumns columns) {
    this.layout = layout;
    column = columns.all[layout.column];
    branches = layout.children.stream().map(columns::shredderOf).toArray(Shredder[]::new);
    Arrays.fill(tagOfKey, (byte) (UnionVector.FIRST_BRANCH + branches.length - 1));
    tagOfKey[Value.TYPE_CODE_NULL] = UnionVector.NULL;
    for (int i = 0; i < branches.length - 1; i++) {
      Layout branch = layout.children.get(i);
      int container =
          branch.kind == Layout.Kind.ARRAY ? Value.TYPE_CODE_ARRAY : Value.TYPE_CODE_MAP;
      tagOfKey[branch.kind == Layout.Kind.SCALAR ? ScalarKey.of(branch.shape) : container] =
          (byte) (UnionVector.FIRST_BRANCH + i);
    }
  }

  boolean has(int slot) {
    return slot == lastSlot;
  }

  /** Takes the value at the cursor, and moves past it. Slots must come in their order. */
  void add(int slot, DocumentDecoder in) {
    int key = ScalarKey.at(in);
    byte tag = tagOfKey[key];
    if (key == Value.TYPE_CODE_MAP && !branches[tag - UnionVector.FIRST_BRANCH].acceptsMap(in)) {
      tag = tagOfKey[ScalarKey.NONE];
    }
    if (slot >= tags.length) {
      tags = Arrays.copyOf(tags, 2 * slot + 1);
    }
    tags[slot] = tag;
    lastSlot = slot;
    if (tag == UnionVector.NULL) {
      layout.noteNull();
      in.readTag();
    } else {
      branches[tag - UnionVector.FIRST_BRANCH].add(in);
    }
  }

  void endBlock(int slots) {
    if (lastSlot < 0) {
      return;
    }
    tags = tags.length < slots ? Arrays.copyOf(tags, slots) : tags;
    column.writeTags(tags, slots);
    Arrays.fill(tags, 0, slots, (byte) UnionVector.ABSENT);
    lastSlot = -1;
    for (Shredder branch : branches) {
      branch.endBlock();
    }
  }
}
