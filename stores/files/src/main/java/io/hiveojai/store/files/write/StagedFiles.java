package io.hiveojai.store.files.write;

import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.paimon.PaimonStore;
import io.hiveojai.store.files.read.ScanTask;
import io.hiveojai.store.io.Wire;
import io.hiveojai.store.write.StagedPart;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files that one task has staged. The task encodes this for the process that commits. */
public final class StagedFiles {
  public final List<DataFile> files;

  /** What the files were merged from, or null if they hold a write's new rows. */
  public final @Nullable ScanTask compacted;

  public StagedFiles(List<DataFile> files, @Nullable ScanTask compacted) {
    this.files = files;
    this.compacted = compacted;
  }

  public StagedPart encode() throws IOException {
    return new StagedPart(Wire.encode(this::write));
  }

  private void write(DataOutput out) throws IOException {
    DataFile.write(files, out);
    out.writeBoolean(compacted != null);
    if (compacted != null) {
      compacted.write(out);
    }
  }

  public static StagedFiles decode(PaimonStore store, StagedPart staged) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(staged.state()));
    return new StagedFiles(store.readFiles(in), in.readBoolean() ? ScanTask.read(store, in) : null);
  }
}
