package io.hiveojai.mapping.convert;

import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.mapping.table.Dialect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a map, keeping the fields that its members name. */
final class ToStruct extends Converter implements MapSink {
  private final Member[] members;
  private final MemberIndex index;
  private final @Nullable Object[] values;

  ToStruct(List<Member> members, Dialect dialect) {
    super("STRUCT");
    this.members = members.toArray(new Member[0]);
    index = new MemberIndex(members, dialect);
    values = new Object[this.members.length];
  }

  @Override
  public MapSink putMap() {
    for (Member member : members) {
      member.clear();
    }
    index.rewind();
    return this;
  }

  @Override
  public @Nullable ValueSink field(String name) {
    return index.take(name);
  }

  @Override
  public @Nullable ValueSink field(byte[] name, int offset, int length) {
    return index.take(name, offset, length);
  }

  @Override
  public void end() {
    for (int i = 0; i < members.length; i++) {
      values[i] = members[i].value();
      ConversionFault found = members[i].fault();
      if (found != null) {
        fault = ConversionFault.both(fault, found);
      }
    }
    value = values;
  }

  @Override
  public boolean takesTagsAsKeys() {
    return true;
  }
}
