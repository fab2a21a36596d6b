package io.hiveojai.store.files;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.DocumentEncoder;
import io.hiveojai.store.Editor;
import io.hiveojai.store.Filter;
import io.hiveojai.store.IdRange;
import io.hiveojai.store.IdSet;
import io.hiveojai.store.sort.DocumentSorter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Edits documents that come by bucket and in id order. It looks them up many at a time, so that a
 * few edits read a few pages, and many read each page once.
 */
final class Edits implements DocumentSorter.Receiver {
  private static final int IDS_AT_ONCE = 1 << 16;
  private static final long BYTES_AT_ONCE = 16 << 20;

  private final TableFiles table;
  private final List<DataFile> base;
  private final Editor editor;
  private final RunWriter out;
  private final Runnable heartbeat;
  private final List<IdRange> ids = new ArrayList<>();
  private final List<byte[]> given = new ArrayList<>();
  private final DocumentEncoder encoder = new DocumentEncoder();
  private final ByteBuilder fields = new ByteBuilder();
  private int bucket;
  private long bytes;

  Edits(TableFiles table, List<DataFile> base, Editor editor, RunWriter out, Runnable heartbeat) {
    this.table = table;
    this.base = base;
    this.editor = editor;
    this.out = out;
    this.heartbeat = heartbeat;
  }

  @Override
  public void accept(int inBucket, byte[] id, byte[] encoded) throws IOException {
    if (inBucket != bucket || ids.size() == IDS_AT_ONCE || bytes > BYTES_AT_ONCE) {
      flush();
    }
    bucket = inBucket;
    ids.add(IdRange.only(id));
    given.add(encoded);
    bytes += 2L * id.length + encoded.length;
  }

  void flush() throws IOException {
    List<DataFile> files = new ArrayList<>(base);
    files.removeIf(file -> file.bucket != bucket);
    try (FileDocumentReader stored =
        new FileDocumentReader(
            table,
            files,
            Filter.of(IdSet.of(ids)),
            editor.projection(),
            Purpose.LOOK_UP,
            heartbeat)) {
      boolean more = stored.next();
      for (int i = 0; i < ids.size(); i++) {
        byte[] id = ids.get(i).from();
        boolean found = more && Arrays.equals(stored.id(), id);
        fields.clear();
        fields.write(given.get(i), 0, given.get(i).length);
        ByteBuilder edited = editor.edit(id, found ? encoder.withoutId(stored) : null, fields);
        out.write(bucket, id, edited.array(), edited.length());
        more = found ? stored.next() : more;
      }
    }
    ids.clear();
    given.clear();
    bytes = 0;
  }
}
