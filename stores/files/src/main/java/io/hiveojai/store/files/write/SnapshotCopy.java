package io.hiveojai.store.files.write;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.DeletionVectors;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.page.PageCodec;
import io.hiveojai.store.files.read.PinRenewer;
import io.hiveojai.store.files.read.RunRewriter;
import io.hiveojai.store.files.read.SnapshotPins;
import io.hiveojai.store.files.scan.ReadMode;
import io.hiveojai.store.files.section.SectionReader;
import io.hiveojai.store.files.section.SectionWriter;
import io.hiveojai.store.files.section.StoredFile;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.files.table.SnapshotHistory;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stages a copy of a version's data files, for a restore or for another table. Even a restore needs
 * copies, because the version may expire, and lose its files, before the restore is committed.
 */
public final class SnapshotCopy {
  private static final Logger LOG = LoggerFactory.getLogger(SnapshotCopy.class);

  private SnapshotCopy() {}

  /** Returns a part for each sequence number, oldest first, so that the commit keeps that order. */
  public static List<StagedFiles> stage(FileTable from, long version, FileTable into, WriteId write)
      throws IOException {
    into.schemas().backUp();
    // Fail before copying anything if the schema is damaged or of a newer format.
    into.schemas().latest();
    new SnapshotHistory(from).requireKept(version);
    Runnable pin = new PinRenewer(from, version, SnapshotPins.READERS, () -> {});
    DataFileStaging staging = new DataFileStaging(into, write);
    List<StagedFiles> parts = new ArrayList<>();
    for (List<DataFile> alike : SortedRuns.byAge(from.filesAt(version))) {
      List<DataFile> copies = new ArrayList<>();
      for (List<DataFile> bucket : SortedRuns.buckets(alike)) {
        List<DataFile> own = new ArrayList<>();
        for (DataFile file : bucket) {
          pin.run();
          if (file.parquet == null) {
            own.add(copy(file, into.io(), staging.root()));
          } else {
            own.addAll(convert(file, new RunRewriter(from, () -> staging.newWriter(pin), pin)));
          }
        }
        copies.addAll(DeletionVectors.save(own));
      }
      parts.add(StagedFiles.of(copies));
    }
    return parts;
  }

  /** Rewrites a file of format 1 in format 2. */
  private static List<DataFile> convert(DataFile file, RunRewriter rewriter) throws IOException {
    return rewriter.rewrite(
        Collections.singletonList(file),
        Collections.emptyList(),
        Filter.ALL,
        Projection.ALL,
        ReadMode.WITH_DELETIONS);
  }

  /** The copy's marks are still to be saved. */
  private static DataFile copy(DataFile file, FileIO io, Path root) throws IOException {
    Path folder = DataFile.bucketFolder(root, file.bucket);
    DataFile copy = file.copy(io, root, copy(file, file.stored, io, folder, "data"));
    copy = copy.withIndex(copyIndex(file, io, folder));
    return file.hasReplacedRows() ? copy.withUnsavedMarks(DeletionVectors.read(file)) : copy;
  }

  /** A damaged index is left out, and the maintenance after the commit builds a new one. */
  private static DataFile.@Nullable Index copyIndex(DataFile file, FileIO io, Path folder)
      throws IOException {
    DataFile.Index index = file.index();
    try {
      return index == null
          ? null
          : new DataFile.Index(copy(file, index.stored, io, folder, "index"), index.signature);
    } catch (DamagedFileException e) {
      LOG.warn("Copying a data file without its index: {}", e.getMessage());
      return null;
    }
  }

  private static StoredFile copy(
      DataFile file, StoredFile stored, FileIO io, Path folder, String kind) throws IOException {
    try (SectionReader in = file.open(stored, new PageCodec(), null);
        SectionWriter out =
            new SectionWriter(io, folder, StoredFile.newName(kind, UUID.randomUUID()))) {
      return in.copyTo(out);
    }
  }
}
