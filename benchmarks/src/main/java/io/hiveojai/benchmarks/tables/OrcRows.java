package io.hiveojai.benchmarks.tables;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.benchmarks.data.JsonLines;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.jspecify.annotations.Nullable;

/** Writes a data set's values as an ORC file, with ORC's defaults. */
public final class OrcRows {
  // Room for the elements of a whole batch, so that no vector has to grow.
  private static final int ELEMENTS = 8 * VectorizedRowBatch.DEFAULT_SIZE;

  private OrcRows() {}

  /** A row or a struct is a list of its fields, or a map from their names. */
  public static void write(Path file, Columns columns, Stream<?> rows) {
    TypeDescription schema = columns.struct();
    VectorizedRowBatch batch =
        schema.createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, ELEMENTS);
    try (Writer writer =
        OrcFile.createWriter(
            new org.apache.hadoop.fs.Path(file.toUri()),
            OrcFile.writerOptions(new Configuration(false))
                .setSchema(schema)
                .useUTCTimestamp(true))) {
      for (Iterator<?> next = rows.iterator(); next.hasNext(); ) {
        batch.reset();
        while (batch.size < VectorizedRowBatch.DEFAULT_SIZE && next.hasNext()) {
          setFields(schema, batch.cols, batch.size++, next.next());
        }
        writer.addRowBatch(batch);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write " + file, e);
    }
  }

  private static void setFields(
      TypeDescription type, ColumnVector[] fields, int row, Object struct) {
    List<String> names = type.getFieldNames();
    List<TypeDescription> types = type.getChildren();
    for (int i = 0; i < fields.length; i++) {
      Object value =
          struct instanceof Map<?, ?> members
              ? members.get(names.get(i))
              : ((List<?>) struct).get(i);
      set(types.get(i), fields[i], row, value);
    }
  }

  private static void set(
      TypeDescription type, ColumnVector vector, int row, @Nullable Object value) {
    if (value == null) {
      vector.noNulls = false;
      vector.isNull[row] = true;
    } else if (vector instanceof LongColumnVector longs) {
      longs.vector[row] =
          value instanceof Boolean flag ? (flag ? 1 : 0) : ((Number) value).longValue();
    } else if (vector instanceof DoubleColumnVector doubles) {
      doubles.vector[row] = ((Number) value).doubleValue();
    } else if (vector instanceof TimestampColumnVector times) {
      times.set(row, Timestamp.from((Instant) value));
    } else if (vector instanceof BytesColumnVector texts) {
      byte[] bytes = (value instanceof String text ? text : JsonLines.text(value)).getBytes(UTF_8);
      texts.setRef(row, bytes, 0, bytes.length);
    } else if (vector instanceof StructColumnVector struct) {
      setFields(type, struct.fields, row, value);
    } else if (vector instanceof ListColumnVector list) {
      List<?> elements = (List<?>) value;
      setElements(
          type.getChildren().get(0), list.child, reserve(list, row, elements.size()), elements);
    } else {
      MapColumnVector map = (MapColumnVector) vector;
      Map<?, ?> entries = (Map<?, ?>) value;
      int first = reserve(map, row, entries.size());
      setElements(type.getChildren().get(0), map.keys, first, entries.keySet());
      setElements(type.getChildren().get(1), map.values, first, entries.values());
    }
  }

  private static int reserve(MultiValuedColumnVector vector, int row, int count) {
    int first = vector.childCount;
    vector.offsets[row] = first;
    vector.lengths[row] = count;
    vector.childCount += count;
    return first;
  }

  private static void setElements(
      TypeDescription type, ColumnVector vector, int first, Collection<?> elements) {
    int index = first;
    for (Object element : elements) {
      set(type, vector, index++, element);
    }
  }
}
