package io.hiveojai.mapping.read;

import io.hiveojai.document.ArraySink;
import io.hiveojai.document.DiscardingSink;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.mapping.convert.Converter;
import io.hiveojai.mapping.convert.Member;
import io.hiveojai.mapping.convert.MemberIndex;
import io.hiveojai.mapping.table.Dialect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Routes the fields of a document to the converters of its columns. For a column with a path such
 * as {@code ship.zone}, a further instance routes the fields of {@code ship}. If {@code ship} is
 * not a map, the column is NULL, which is not a fault.
 */
final class PathConverter extends Converter implements MapSink, ArraySink {
  private final List<Member> members = new ArrayList<>();
  private final MemberIndex index;
  private int elements;
  private int fields;
  private boolean isMap;

  PathConverter(Dialect dialect) {
    super("path");
    index = new MemberIndex(members, dialect);
  }

  /** Extends the tree by a path that overlaps none in it, and returns the members along it. */
  List<Member> add(List<Object> steps, @Nullable Converter leaf, Dialect dialect) {
    Object step = steps.get(0);
    Member member = members.stream().filter(m -> m.step.equals(step)).findAny().orElse(null);
    if (member == null) {
      member =
          new Member(step, step.toString(), steps.size() == 1 ? leaf : new PathConverter(dialect));
      members.add(member);
    }
    List<Member> trail = new ArrayList<>();
    trail.add(member);
    if (member.converter instanceof PathConverter && steps.size() > 1) {
      trail.addAll(
          ((PathConverter) member.converter).add(steps.subList(1, steps.size()), leaf, dialect));
    }
    return trail;
  }

  @Override
  public void clear() {
    for (int i = 0; i < members.size(); i++) {
      members.get(i).clear();
    }
    index.rewind();
    elements = 0;
    fields = 0;
    isMap = false;
  }

  /** The member that took the field, if any. */
  @Nullable Member taker(String name) {
    Member member = index.memberFor(name);
    return member != null && member.took(name) ? member : null;
  }

  /** Whether the value holds anything that no path leads to. */
  boolean hasRest() {
    int left = fields;
    for (Member member : members) {
      if (member.hasValue()) {
        left--;
        if (member.converter instanceof PathConverter
            && ((PathConverter) member.converter).hasRest()) {
          return true;
        }
      }
    }
    return !isMap || left > 0;
  }

  boolean isMap() {
    return isMap;
  }

  @Override
  public MapSink putMap() {
    isMap = true;
    return this;
  }

  @Override
  public @Nullable ValueSink field(String name) {
    fields++;
    return index.take(name);
  }

  @Override
  public @Nullable ValueSink field(byte[] name, int offset, int length) {
    fields++;
    return index.take(name, offset, length);
  }

  @Override
  public ArraySink putArray() {
    return this;
  }

  @Override
  public ValueSink element() {
    int at = elements++;
    for (Member member : members) {
      if (member.step instanceof Integer && (Integer) member.step == at) {
        Converter converter = member.offer(member.step, Member.EXACT);
        return converter == null ? DiscardingSink.ALL : converter;
      }
    }
    return DiscardingSink.ALL;
  }

  @Override
  public void end() {}

  @Override
  public void putBrokenString(String spelled) {}

  @Override
  public void refuse(String shown) {}

  @Override
  public boolean takesTagsAsKeys() {
    return true;
  }
}
