package io.hiveojai.store.files.shred;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.vector.ObjectVector;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.store.files.layout.Layout;
import io.hiveojai.store.files.page.BytesDictionary;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Gives each field of a map to the member of its name. Any other field goes to the map's residual,
 * and so does the second field of one name.
 */
final class ObjectShredder implements Shredder {
  private static final int MOST_TAGS = ColumnFileWriter.BLOCK_TAGS * 3 / 2;

  private final Layout layout;
  private final ShreddedColumns columns;
  private final BytesDictionary names = new BytesDictionary();
  private final UnionShredder[] members;

  /** For the start of a map and for each member, the member that last came next. */
  private final int[] expected;

  private final ScalarVector residuals = ScalarVector.ofBytes();
  private final ScalarVector orders = ScalarVector.ofBytes();
  private final BytesDictionary residualNames = new BytesDictionary();
  private final ByteBuilder residual = new ByteBuilder();
  private final ByteBuilder encodedOrder = new ByteBuilder();
  private int[] order = new int[16];
  private int count;

  ObjectShredder(Layout layout, ShreddedColumns columns) {
    this.layout = layout;
    this.columns = columns;
    members = new UnionShredder[layout.children.size()];
    expected = new int[members.length + 1];
    for (int member = 0; member < members.length; member++) {
      byte[] name = layout.children.get(member).name.getBytes(StandardCharsets.UTF_8);
      names.add(name, 0, name.length);
      members[member] = new UnionShredder(layout.children.get(member), columns);
    }
  }

  /** A block cannot end inside a document, so the rest of one with too many maps is encoded. */
  @Override
  public boolean acceptsMap(DocumentDecoder in) {
    return columns.memberTags < MOST_TAGS;
  }

  @Override
  public void add(DocumentDecoder in) {
    in.readTag();
    addFields(in, in.readEnd(), 0);
  }

  /**
   * Takes a map whose fields run from the cursor to {@code end}.
   *
   * @param given the number of leading members that the caller writes itself: 1 for a document,
   *     whose id is not among its fields, and otherwise 0
   */
  void addFields(DocumentDecoder in, int end, int given) {
    int slot = count++;
    columns.memberTags += members.length;
    int fields = given;
    int previous = given - 1;
    boolean inOrder = true;
    // A given member comes first.
    order[0] = 1;
    residual.clear();
    for (; in.position() < end; fields++) {
      int start = in.position();
      int member = readMember(in, previous);
      order = fields < order.length ? order : Arrays.copyOf(order, 2 * fields);
      if (member < given || members[member].has(slot)) {
        addToResidual(in.seek(start));
        order[fields] = ObjectVector.FROM_RESIDUAL;
      } else {
        inOrder &= member > previous && residual.length() == 0;
        previous = member;
        order[fields] = member + 1;
        members[member].add(slot, in);
      }
    }
    if (residual.length() > 0) {
      set(residuals, slot, residual);
    }
    if (!inOrder) {
      encodedOrder.clear();
      for (int i = 0; i < fields; i++) {
        encodedOrder.writeVarint(order[i]);
      }
      set(orders, slot, encodedOrder);
    }
  }

  @Override
  public void endBlock() {
    for (UnionShredder member : members) {
      member.endBlock(count);
    }
    pad(residuals, residuals.size == 0 ? 0 : count);
    pad(orders, orders.size == 0 ? 0 : count);
    columns.all[layout.column].write(residuals);
    columns.all[layout.column + 1].writeRepetitive(orders);
    count = 0;
  }

  /** Reads a field's name, and returns its member or -1. */
  private int readMember(DocumentDecoder in, int previous) {
    int length = in.readCount();
    int start = in.position();
    in.seek(start + length);
    int member = expected[previous + 1];
    if (member < members.length && names.is(member, in.bytes(), start, length)) {
      return member;
    }
    member = names.find(in.bytes(), start, length);
    if (member >= 0) {
      expected[previous + 1] = member;
    }
    return member;
  }

  private void addToResidual(DocumentDecoder in) {
    int start = in.position();
    int length = in.readCount();
    int known = residualNames.entries().size;
    if (!layout.hasAnyResidualName()
        && residualNames.add(in.bytes(), in.position(), length) == known) {
      layout.noteResidualName(residualNames.text(known));
    }
    in.seek(in.position() + length).skipValue();
    residual.write(in.bytes(), start, in.position() - start);
    columns.misfits++;
  }

  private static void set(ScalarVector values, int slot, ByteBuilder value) {
    pad(values, slot);
    values.addBytes(value.array(), 0, value.length());
  }

  private static void pad(ScalarVector values, int size) {
    while (values.size < size) {
      values.addBytes(values.bytes, 0, 0);
    }
  }
}
