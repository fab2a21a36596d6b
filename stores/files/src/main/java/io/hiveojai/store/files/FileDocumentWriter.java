package io.hiveojai.store.files;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.Shape;
import io.hiveojai.store.DocumentWriter;
import io.hiveojai.store.StagedPart;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataFileMetaSerializer;
import org.apache.paimon.manifest.FileSource;
import org.apache.paimon.table.CatalogEnvironment;

/** Sorts one task's documents, then writes them as one run of files that do not overlap. */
final class FileDocumentWriter implements DocumentWriter {
  private final TableFiles table;
  private final Staging staging;
  private final Map<String, Shape> fields;
  private final SpillFolder spill = new SpillFolder();
  private final DocumentSorter sorter = new DocumentSorter(spill);
  private final BatchSize batchSize = new BatchSize();

  FileDocumentWriter(TableFiles table, Staging staging, Map<String, Shape> fields) {
    this.table = table;
    this.staging = staging;
    this.fields = fields;
  }

  @Override
  public void put(ByteBuilder id, ByteBuilder encoded) throws IOException {
    batchSize.count(id.length() + encoded.length());
    sorter.add(id, encoded);
  }

  @Override
  public StagedPart finish(Runnable heartbeat) throws IOException {
    try {
      List<DataFileMeta> files =
          table.attempt(
              "write", () -> sorter.isEmpty() ? Collections.emptyList() : writeFiles(heartbeat));
      return new StagedPart(new DataFileMetaSerializer().serializeList(files));
    } catch (IOException e) {
      table.deleteIfDropped();
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    try {
      sorter.close();
    } finally {
      spill.close();
    }
  }

  private List<DataFileMeta> writeFiles(Runnable heartbeat) throws IOException {
    PaimonStore store =
        table.store(
            staging.root(),
            table.schemas().latestWith(fields),
            settings(batchSize.rows()),
            CatalogEnvironment.empty());
    RowSplitter splitter = new RowSplitter(store.rowType(), store.idType());
    try (RunWriter run = new RunWriter(store, FileSource.APPEND, heartbeat)) {
      sorter.drain(
          (id, encoded) -> run.write(splitter.split(id, encoded), id.length + encoded.length));
      return run.finish();
    }
  }

  private static Map<String, String> settings(int batchRows) {
    Map<String, String> settings = new HashMap<>();
    settings.put("data-file.prefix", BatchSize.filePrefix(batchRows));
    settings.put("parquet.page.size.row.check.min", Integer.toString(Math.min(100, batchRows)));
    settings.put("parquet.page.size.row.check.max", Integer.toString(batchRows));
    // A merging reader holds one row group of each file.
    settings.put("file.block-size", "16 mb");
    // Else a thread of a shared pool would write, as whichever user started it.
    settings.put("async-file-write", "false");
    return settings;
  }
}
