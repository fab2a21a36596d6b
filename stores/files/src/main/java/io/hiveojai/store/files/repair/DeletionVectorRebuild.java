package io.hiveojai.store.files.repair;

import com.google.common.io.ByteStreams;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.DeletionVectors;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.fs.SyncingFileIO;
import io.hiveojai.store.files.read.ReplacedRows;
import io.hiveojai.store.files.section.StoredFile;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.sort.SpillFolder;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;

/**
 * Works out the bytes of a file of deletion vectors again, from the ids in one version's data
 * files.
 *
 * <p>Each row that it finds replaced was in the lost vector. So if it finds as many as the snapshot
 * has counted, they are the same rows. It finds fewer once the table has forgotten a deletion.
 */
final class DeletionVectorRebuild {
  private DeletionVectorRebuild() {}

  /** Empty if the version's files no longer tell all that the lost file had. */
  static Optional<byte[]> run(FileTable table, StoredFile lost, List<DataFile> version)
      throws IOException {
    List<DataFile> owners = new ArrayList<>(version);
    owners.removeIf(file -> file.storedFiles().stream().noneMatch(f -> f.name.equals(lost.name)));
    owners.sort(Comparator.comparingInt(file -> vectorOf(file).section));
    List<DataFile> marked;
    try {
      marked = markAgain(table, owners, SortedRuns.inBucket(version, owners.get(0).bucket));
    } catch (DamagedFileException ofADataFile) {
      return Optional.empty();
    }
    for (int i = 0; i < owners.size(); i++) {
      if (vectorOf(owners.get(i)).section != i
          || marked.get(i).replacedRows() != owners.get(i).replacedRows()) {
        return Optional.empty();
      }
    }
    return encode(marked, lost);
  }

  private static List<DataFile> markAgain(
      FileTable table, List<DataFile> owners, List<DataFile> bucket) throws IOException {
    long through = owners.stream().mapToLong(DataFile::markedThrough).min().orElse(0);
    bucket.removeIf(file -> file.snapshotId() > through);
    List<DataFile> unmarked = new ArrayList<>(owners);
    unmarked.replaceAll(file -> file.withDeletionVector(null).withMarkedThrough(0));
    return ReplacedRows.mark(table, unmarked, bucket, IdSet.ALL, () -> {});
  }

  /** It writes to local disk, because an inspection must not change the table. */
  private static Optional<byte[]> encode(List<DataFile> marked, StoredFile lost)
      throws IOException {
    FileIO local = SyncingFileIO.temporary();
    try (SpillFolder spill = new SpillFolder()) {
      Path root = spill.newFolder();
      List<DataFile> copies = new ArrayList<>(marked);
      copies.replaceAll(file -> file.copy(local, root, file.stored));
      DataFile saved = DeletionVectors.save(copies).get(0);
      StoredFile written = vectorOf(saved).stored;
      if (written.bytes != lost.bytes || written.checksum != lost.checksum) {
        return Optional.empty();
      }
      try (InputStream in = local.newInputStream(saved.pathOf(written))) {
        return Optional.of(ByteStreams.toByteArray(in));
      }
    }
  }

  private static DataFile.DeletionVector vectorOf(DataFile file) {
    return Objects.requireNonNull(file.deletionVector());
  }
}
