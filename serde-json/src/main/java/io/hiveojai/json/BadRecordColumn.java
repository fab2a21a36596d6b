package io.hiveojai.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.json.file.JsonFile;
import io.hiveojai.mapping.convert.ConversionFault;
import io.hiveojai.mapping.convert.Converter;
import io.hiveojai.mapping.convert.Converters;
import io.hiveojai.mapping.table.Column;
import io.hiveojai.mapping.table.Dialect;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/** Fills the column that {@code ojai.column.error} names, for a record that has a fault. */
final class BadRecordColumn {
  private static final String TYPE =
      "STRUCT<file:STRING, line:BIGINT, byte:BIGINT, text:STRING, cause:STRING>";

  final int index;
  private final Converter converter;

  BadRecordColumn(Column column, Dialect dialect) {
    index = column.index();
    converter = Converters.to(column.type(), dialect);
  }

  /** Why the column's type will not do, if so. */
  static Optional<String> problemWith(Column column) {
    String member = "((file|text|cause):string|(line|byte):bigint)";
    return FieldNames.fold(column.type().getTypeName())
            .matches("string|struct<(" + member + ",?)+>")
        ? Optional.empty()
        : Optional.of("Declare it as " + TYPE + ", with any of those members, or as STRING.");
  }

  /** The value is valid until the next call. */
  @Nullable Object describe(
      ConversionFault fault, JsonFile file, long offset, byte[] text, int start, int length) {
    converter.clear();
    MapSink members = converter.putMap();
    putText(members.field("file"), file.path().toString());
    file.lineAt(offset).ifPresent(line -> putNumber(members.field("line"), line));
    putNumber(members.field("byte"), offset);
    if (length > 0) {
      // Going through a String replaces the bytes that are not UTF-8.
      putText(members.field("text"), new String(text, start, length, UTF_8));
    }
    putText(members.field("cause"), fault.cause());
    members.end();
    return converter.value;
  }

  private static void putText(@Nullable ValueSink member, String text) {
    if (member != null) {
      byte[] utf8 = text.getBytes(UTF_8);
      member.putString(utf8, 0, utf8.length);
    }
  }

  private static void putNumber(@Nullable ValueSink member, long number) {
    if (member != null) {
      member.putInteger(Type.LONG, number);
    }
  }
}
