package io.hiveojai.store.files;

import io.hiveojai.store.io.Wire;
import io.hiveojai.store.write.StagedPart;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files that one task has staged. The task encodes this for the process that commits. */
final class Part {
  final List<DataFile> files;

  /** What the files were merged from, or null if they hold a write's new rows. */
  final @Nullable Share compacted;

  Part(List<DataFile> files, @Nullable Share compacted) {
    this.files = files;
    this.compacted = compacted;
  }

  StagedPart encode() throws IOException {
    return new StagedPart(Wire.encode(this::write));
  }

  private void write(DataOutput out) throws IOException {
    DataFile.write(files, out);
    out.writeBoolean(compacted != null);
    if (compacted != null) {
      compacted.write(out);
    }
  }

  static Part decode(PaimonStore store, StagedPart staged) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(staged.state()));
    return new Part(store.readFiles(in), in.readBoolean() ? Share.read(store, in) : null);
  }
}
