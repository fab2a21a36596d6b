package io.hiveojai.store.files.write;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.DataFileInput;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.paimon.PaimonTable;
import io.hiveojai.store.files.paimon.SnapshotHistory;
import io.hiveojai.store.files.parquet.ReadMode;
import io.hiveojai.store.files.read.PinRenewer;
import io.hiveojai.store.files.read.RunRewriter;
import io.hiveojai.store.files.read.SnapshotPins;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.io.IOUtils;

/**
 * Stages a copy of a version's data files, for a restore or for another table. Even a restore needs
 * copies, because Paimon deletes a file when the snapshot that once removed it expires.
 */
public final class SnapshotCopy {
  private static final int BUFFER_BYTES = 1 << 16;

  private SnapshotCopy() {}

  /** Returns a part for each run, oldest first, so that the commit numbers them in that order. */
  public static List<StagedFiles> stage(
      PaimonTable from, long version, PaimonTable into, WriteId write) throws IOException {
    into.schemas().backUp();
    // Fail before copying anything if the schema is damaged or of a newer format.
    into.schemas().latest();
    new SnapshotHistory(from).requireKept(version);
    Runnable pin = new PinRenewer(from, version, SnapshotPins.READERS, () -> {});
    DataFileStaging staging = new DataFileStaging(into, write);
    RunRewriter rewriter = staging.newRewriter(pin);
    List<StagedFiles> parts = new ArrayList<>();
    for (List<DataFile> run : SortedRuns.runs(from.filesAt(version))) {
      List<DataFile> copies = new ArrayList<>();
      for (DataFile file : run) {
        pin.run();
        if (!from.schemas().rowTypeOf(file).equals(into.schemas().rowTypeOf(file))) {
          throw new IOException("its columns differ from those of " + from.root());
        }
        if (file.hasChecksums()) {
          copies.add(copy(file, file.renamed(into.io(), staging.root(), file.documentBytes)));
        } else {
          // Rewriting checks the file's pages, and gives the copy checksums.
          List<DataFile> one = Collections.singletonList(file);
          copies.addAll(rewriter.rewrite(one, IdSet.ALL, Projection.ALL, ReadMode.WITH_DELETIONS));
        }
      }
      parts.add(new StagedFiles(copies, null));
    }
    return parts;
  }

  private static DataFile copy(DataFile file, DataFile copy) throws IOException {
    try (InputStream in = DamagedFileException.reading(file.path, () -> new DataFileInput(file));
        OutputStream out = copy.io.newOutputStream(copy.path, false)) {
      IOUtils.copyBytes(in, out, BUFFER_BYTES, false);
    }
    return copy;
  }
}
