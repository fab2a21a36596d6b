package io.hiveojai.document.vector;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.document.binary.DocumentDecoder;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Maps whose common keys each have a vector, with a slot for every map. Any other fields of a map
 * are in its <i>residual</i>, in the binary encoding.
 */
public final class ObjectVector implements ValueVector {
  /** In an order, this stands for the next field of the residual, and n + 1 for member n. */
  public static final int FROM_RESIDUAL = 0;

  private final String[] names;
  private final UnionVector[] members;
  private final ScalarVector residuals;
  private final ScalarVector orders;
  private final DocumentDecoder residual = new DocumentDecoder();
  private final DocumentDecoder order = new DocumentDecoder();

  /**
   * The last two vectors have either no values or one for each map, which may be empty.
   *
   * @param orders for a map whose fields are not in the order of the members and then of its
   *     residual, a varint for each field
   */
  public ObjectVector(
      List<String> names, List<UnionVector> members, ScalarVector residuals, ScalarVector orders) {
    this.names = names.toArray(new String[0]);
    this.members = members.toArray(new UnionVector[0]);
    this.residuals = residuals;
    this.orders = orders;
  }

  public int memberCount() {
    return names.length;
  }

  public String name(int member) {
    return names[member];
  }

  public UnionVector member(int member) {
    return members[member];
  }

  /** The members whose names differ from the key at most in letter case. */
  public int[] membersLike(String key) {
    String folded = FieldNames.fold(key);
    return IntStream.range(0, names.length)
        .filter(member -> FieldNames.fold(names[member]).equals(folded))
        .toArray();
  }

  /** If false, no map has a residual. */
  public boolean hasResiduals() {
    return residuals.size > 0;
  }

  public boolean hasResidual(int index) {
    return residuals.size > 0 && residuals.length(index) > 0;
  }

  /** For a map without a residual: lists the members that it has, in order, and counts them. */
  public int listMembers(int index, int[] into) {
    int count = 0;
    int end = startOrder(index);
    while (order.position() < end) {
      into[count++] = order.readCount() - 1;
    }
    for (int member = 0; end == 0 && member < members.length; member++) {
      into[count] = member;
      count += members[member].tag(index) == UnionVector.ABSENT ? 0 : 1;
    }
    return count;
  }

  @Override
  public void push(int index, ValueSink sink) {
    pushFields(index, sink.putMap());
  }

  /** Pushes a map's fields in their order, and ends the sink. */
  public void pushFields(int index, MapSink fields) {
    int residualEnd = hasResiduals() ? residuals.offsets[index + 1] : 0;
    residual.reset(residuals.bytes, hasResiduals() ? residuals.offsets[index] : 0);
    int orderEnd = startOrder(index);
    while (order.position() < orderEnd) {
      int next = order.readCount();
      if (next == FROM_RESIDUAL) {
        residual.pushField(fields);
      } else {
        pushMember(next - 1, index, fields);
      }
    }
    for (int member = 0; orderEnd == 0 && member < members.length; member++) {
      if (members[member].tag(index) != UnionVector.ABSENT) {
        pushMember(member, index, fields);
      }
    }
    while (residual.position() < residualEnd) {
      residual.pushField(fields);
    }
    fields.end();
  }

  private void pushMember(int member, int index, MapSink fields) {
    ValueSink value = fields.field(names[member]);
    if (value != null) {
      members[member].push(index, value);
    }
  }

  /** Moves to the start of a map's order. Returns where it ends, or 0 if the map has none. */
  private int startOrder(int index) {
    if (orders.size == 0) {
      order.seek(0);
      return 0;
    }
    ScalarVector entries = orders.entries();
    int entry = orders.entryOf(index);
    order.reset(entries.bytes, entries.offsets[entry]);
    return entries.length(entry) == 0 ? 0 : entries.offsets[entry + 1];
  }
}
