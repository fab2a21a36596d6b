package io.hiveojai.store.files;

import io.hiveojai.store.write.StagedPart;
import java.io.IOException;
import java.util.List;
import org.apache.paimon.io.DataInputDeserializer;
import org.apache.paimon.io.DataOutputSerializer;
import org.jspecify.annotations.Nullable;

/** What one task staged: new documents, or one piece of a compaction. */
final class Part {
  final List<DataFile> files;

  /** Null for new documents. */
  final @Nullable Share compacted;

  Part(List<DataFile> files, @Nullable Share compacted) {
    this.files = files;
    this.compacted = compacted;
  }

  static Part ofDocuments(List<DataFile> files) {
    return new Part(files, null);
  }

  StagedPart encode() throws IOException {
    DataOutputSerializer out = new DataOutputSerializer(1024);
    DataFile.write(files, out);
    out.writeBoolean(compacted != null);
    if (compacted != null) {
      compacted.write(out);
    }
    return new StagedPart(out.getCopyOfBuffer());
  }

  static Part decode(PaimonStore store, StagedPart staged) throws IOException {
    DataInputDeserializer in = new DataInputDeserializer(staged.state());
    return new Part(DataFile.read(store, in), in.readBoolean() ? Share.read(store, in) : null);
  }
}
