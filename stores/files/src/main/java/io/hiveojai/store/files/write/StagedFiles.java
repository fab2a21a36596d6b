package io.hiveojai.store.files.write;

import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.FileEntries;
import io.hiveojai.store.files.read.ScanTask;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.io.Wire;
import io.hiveojai.store.write.StagedPart;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The files that one task has staged. The task encodes this for the process that commits. */
public final class StagedFiles {
  /** The files with the write's own rows. A compaction has none. */
  public final List<DataFile> files;

  /** The files that the task has merged from older ones. */
  public final List<Rewrite> rewrites;

  public StagedFiles(List<DataFile> files, List<Rewrite> rewrites) {
    this.files = files;
    this.rewrites = rewrites;
  }

  public static StagedFiles of(List<DataFile> files) {
    return new StagedFiles(files, Collections.emptyList());
  }

  public boolean isOfCompaction() {
    return files.isEmpty() && !rewrites.isEmpty();
  }

  public StagedPart encode() throws IOException {
    return new StagedPart(Wire.encode(this::write));
  }

  private void write(DataOutput out) throws IOException {
    FileEntries.write(files, out);
    out.writeInt(rewrites.size());
    for (Rewrite rewrite : rewrites) {
      rewrite.input.write(out);
      FileEntries.write(rewrite.output, out);
      out.writeBoolean(rewrite.keptDeletions);
    }
  }

  public static StagedFiles decode(FileTable table, StagedPart staged) throws IOException {
    DataInput in = Wire.input(staged.state());
    List<DataFile> files = table.readFiles(in);
    List<Rewrite> rewrites = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      rewrites.add(new Rewrite(ScanTask.read(table, in), table.readFiles(in), in.readBoolean()));
    }
    return new StagedFiles(files, rewrites);
  }

  /** One task of a compaction, and its result. */
  public static final class Rewrite {
    public final ScanTask input;
    public final List<DataFile> output;

    /** If false, the output lacks the input's rows that mark deletions. */
    public final boolean keptDeletions;

    public Rewrite(ScanTask input, List<DataFile> output, boolean keptDeletions) {
      this.input = input;
      this.output = output;
      this.keptDeletions = keptDeletions;
    }
  }
}
