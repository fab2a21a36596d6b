package io.hiveojai.hive.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.hive.plan.SinkOperation;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.mapping.read.RowConverter;
import io.hiveojai.mapping.table.Column;
import io.hiveojai.store.commit.ConflictException;
import io.hiveojai.store.write.Editor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/**
 * Compares each stored document with what the statement's scan showed of it. A store without
 * snapshots needs this, as another program may write between the scan and the staging.
 */
final class ReadCheck implements Editor {
  private final TableSpec table;
  private final SinkOperation operation;
  private final RowConverter converter;
  private final DocumentDecoder decoder = new DocumentDecoder();

  ReadCheck(TableSpec table, SinkOperation operation) {
    this.table = table;
    this.operation = operation;
    converter = new RowConverter(table.mapping(), operation.checked());
  }

  /** Turns the checked columns of a deleting sink's row into the text that is compared. */
  static ByteBuilder fingerprintOf(Object row, StructObjectInspector inspector) {
    StringBuilder text = new StringBuilder();
    List<? extends StructField> fields = inspector.getAllStructFieldRefs();
    for (StructField field : fields.subList(1, fields.size())) {
      append(inspector.getStructFieldData(row, field), field.getFieldObjectInspector(), text);
    }
    return ByteBuilder.of(text.toString().getBytes(UTF_8));
  }

  @Override
  public ByteBuilder edit(byte[] id, @Nullable ByteBuilder stored, ByteBuilder given)
      throws IOException {
    if (stored == null ? !operation.deletes() : !Arrays.equals(shownOf(stored), given.toArray())) {
      throw conflict(table, id);
    }
    return given;
  }

  private byte[] shownOf(ByteBuilder stored) {
    converter.convert(
        sink -> {
          decoder.pushFields(stored.array(), 0, stored.length(), sink);
          sink.end();
        });
    StringBuilder text = new StringBuilder();
    List<Column> columns = table.mapping().columns();
    operation.checked().stream()
        .forEach(i -> append(converter.values()[i], columns.get(i).type(), text));
    return text.toString().getBytes(UTF_8);
  }

  static ConflictException conflict(TableSpec table, byte[] id) {
    String reason =
        ConflictException.reason("the document " + table.idType().show(id, 0, id.length));
    return new ConflictException("Cannot write table " + table.hiveName() + ": " + reason);
  }

  @Override
  public List<List<String>> dependencies() {
    return pathsOf(table, operation.checked());
  }

  /** The paths of the fields that the columns show: for a struct, its declared members. */
  static List<List<String>> pathsOf(TableSpec table, BitSet columns) {
    List<List<String>> paths = new ArrayList<>();
    for (int index : columns.stream().toArray()) {
      Column column = table.mapping().columns().get(index);
      if (column.keys().isEmpty()) {
        paths.add(column.leadingKeys());
      } else {
        addPaths(column.keys(), column.shape(), paths);
      }
    }
    return paths;
  }

  private static void addPaths(List<String> path, Shape shape, List<List<String>> paths) {
    if (shape.type() == Type.ARRAY) {
      addPaths(path, shape.content(), paths);
    } else if (shape.isStruct()) {
      for (Map.Entry<String, Shape> member : shape.members().entrySet()) {
        List<String> longer = new ArrayList<>(path);
        longer.add(member.getKey());
        addPaths(longer, member.getValue(), paths);
      }
    } else {
      paths.add(path);
    }
  }

  /** Equal values get equal texts, in whichever form Hive has carried them. */
  private static void append(@Nullable Object value, ObjectInspector type, StringBuilder text) {
    text.append('(');
    if (value != null && type instanceof PrimitiveObjectInspector) {
      Object plain = ((PrimitiveObjectInspector) type).getPrimitiveJavaObject(value);
      if (plain != null) {
        String spelt = spell(plain);
        text.append(spelt.length()).append(':').append(spelt);
      }
    } else if (value != null && type instanceof ListObjectInspector) {
      ListObjectInspector list = (ListObjectInspector) type;
      text.append('[');
      list.getList(value).forEach(item -> append(item, list.getListElementObjectInspector(), text));
    } else if (value != null && type instanceof MapObjectInspector) {
      MapObjectInspector map = (MapObjectInspector) type;
      Set<String> entries = new TreeSet<>();
      for (Map.Entry<?, ?> entry : map.getMap(value).entrySet()) {
        StringBuilder pair = new StringBuilder();
        append(entry.getKey(), map.getMapKeyObjectInspector(), pair);
        append(entry.getValue(), map.getMapValueObjectInspector(), pair);
        entries.add(pair.toString());
      }
      text.append(entries);
    } else if (value != null) {
      StructObjectInspector struct = (StructObjectInspector) type;
      for (StructField member : struct.getAllStructFieldRefs()) {
        append(struct.getStructFieldData(value, member), member.getFieldObjectInspector(), text);
      }
    }
    text.append(')');
  }

  private static String spell(Object plain) {
    if (plain instanceof byte[]) {
      return Base64.getEncoder().encodeToString((byte[]) plain);
    }
    if (plain instanceof HiveChar) {
      return ((HiveChar) plain).getStrippedValue();
    }
    // Hive may put the constant of WHERE d = 0 in the place of a column that holds -0.0.
    return plain instanceof Number && ((Number) plain).doubleValue() == 0 ? "0" : plain.toString();
  }
}
