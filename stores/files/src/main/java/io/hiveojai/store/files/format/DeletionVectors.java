package io.hiveojai.store.files.format;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.store.files.page.PageCodec;
import io.hiveojai.store.files.section.SectionReader;
import io.hiveojai.store.files.section.SectionWriter;
import io.hiveojai.store.files.section.StoredFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.UUID;

/**
 * Reads and writes deletion vectors. Each is a bitmap with a bit for each row of a data file, which
 * is set if the row has been replaced. Those of one commit and bucket share a file.
 */
public final class DeletionVectors {
  private DeletionVectors() {}

  /** The positions of the rows that are known to be replaced. The caller must not change it. */
  public static BitSet read(DataFile file) throws IOException {
    BitSet unsaved = file.unsavedMarks();
    DataFile.DeletionVector vector = file.deletionVector();
    if (unsaved != null || vector == null) {
      return unsaved == null ? new BitSet() : unsaved;
    }
    try (SectionReader in = file.open(vector.stored, new PageCodec(), null)) {
      return BitSet.valueOf(in.codec.readCountedBytes(in.newWindow().read(vector.section)));
    }
  }

  /**
   * Writes one file with the unsaved marks of some files of one bucket, and returns all of the
   * files as they then are.
   */
  public static List<DataFile> save(List<DataFile> files) throws IOException {
    DataFile first = files.stream().filter(f -> f.unsavedMarks() != null).findAny().orElse(null);
    if (first == null) {
      return files;
    }
    PageCodec codec = new PageCodec();
    ByteBuilder section = new ByteBuilder();
    StoredFile stored;
    try (SectionWriter out =
        new SectionWriter(
            first.io, first.path.getParent(), StoredFile.newName("deletions", UUID.randomUUID()))) {
      for (DataFile file : files) {
        BitSet marks = file.unsavedMarks();
        if (marks != null) {
          section.clear();
          codec.writeCountedBytes(marks.toByteArray(), section);
          out.add(section);
        }
      }
      stored = out.finish(codec, new ByteBuilder());
    }
    List<DataFile> saved = new ArrayList<>();
    int sections = 0;
    for (DataFile file : files) {
      saved.add(
          file.unsavedMarks() == null
              ? file
              : file.withDeletionVector(
                  new DataFile.DeletionVector(stored, sections++, file.replacedRows())));
    }
    return saved;
  }
}
