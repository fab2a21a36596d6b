package io.hiveojai.store.files.parquet;

import io.hiveojai.document.FieldNames;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.fs.DamagedFileException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.paimon.format.parquet.ParquetSchemaConverter;
import org.apache.paimon.format.parquet.ParquetUtil;
import org.apache.paimon.options.Options;
import org.apache.paimon.shade.org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.paimon.shade.org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.paimon.shade.org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.paimon.shade.org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.paimon.shade.org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.paimon.shade.org.apache.parquet.internal.column.columnindex.ColumnIndex;
import org.apache.paimon.shade.org.apache.parquet.io.api.Binary;
import org.apache.paimon.shade.org.apache.parquet.schema.MessageType;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.RowType;

/** Reads a data file's Parquet footer and page indexes. */
public final class ParquetFooter {
  private ParquetFooter() {}

  /** Returns the lowest id of each page, or only the file's first id if it has no page index. */
  public static List<byte[]> pageStarts(DataFile file) throws IOException {
    List<byte[]> starts = new ArrayList<>();
    try (ParquetFileReader parquet = open(file)) {
      for (BlockMetaData group : parquet.getRowGroups()) {
        for (ColumnChunkMetaData column : group.getColumns()) {
          boolean isId = column.getPath().toDotString().equals(FieldNames.ID);
          ColumnIndex index = isId ? parquet.readColumnIndex(column) : null;
          if (index != null) {
            index
                .getMinValues()
                .forEach(id -> starts.add(Binary.fromConstantByteBuffer(id).getBytes()));
          }
        }
      }
    }
    return starts.isEmpty() ? Collections.singletonList(file.firstId) : starts;
  }

  /**
   * Compares the footer of a file, which has no checksum, with the table's metadata. Without this,
   * a flipped bit in a column's name would read as a column of NULLs.
   */
  static void check(DataFile file, RowType columns) throws IOException {
    try (ParquetFileReader parquet = open(file)) {
      if (parquet.getRecordCount() != file.rows) {
        throw DamagedFileException.damaged(
            file.path, "its footer and its manifest give different numbers of rows");
      }
      MessageType stored = parquet.getFileMetaData().getSchema();
      for (DataField column : columns.getFields()) {
        if (!stored.containsField(column.name())
            || !stored
                .getType(column.name())
                .equals(ParquetSchemaConverter.convertToParquetType(column))) {
          throw DamagedFileException.damaged(
              file.path,
              String.format(
                  "its footer and the table's schema-%s disagree on the column %s",
                  Objects.requireNonNull(file.parquet).schemaId, column.name()));
        }
      }
      checkChunks(file, parquet.getRowGroups(), stored.getPaths());
    }
  }

  /** Checks that the column chunks follow one another without a gap, in the columns' order. */
  private static void checkChunks(DataFile file, List<BlockMetaData> groups, List<String[]> columns)
      throws DamagedFileException {
    long position = ParquetFileWriter.MAGIC.length;
    for (BlockMetaData group : groups) {
      for (int i = 0; i < columns.size(); i++) {
        ColumnChunkMetaData chunk = group.getColumns().get(i);
        if (!Arrays.equals(chunk.getPath().toArray(), columns.get(i))
            || chunk.getStartingPos() != position
            || chunk.getCodec() != CompressionCodecName.LZ4_RAW) {
          throw DamagedFileException.damaged(
              file.path, "its footer misdescribes the column " + String.join(".", columns.get(i)));
        }
        position += chunk.getTotalSize();
      }
    }
  }

  private static ParquetFileReader open(DataFile file) throws IOException {
    return ParquetUtil.getParquetReader(
        ParquetInput.of(file), file.path, file.stored.bytes, new Options());
  }
}
