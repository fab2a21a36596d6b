package io.hiveojai.store.files;

import io.hiveojai.store.Filter;
import io.hiveojai.store.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataFileMetaSerializer;
import org.apache.paimon.io.DataInputDeserializer;
import org.apache.paimon.io.DataOutputSerializer;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.mergetree.SortedRun;
import org.apache.paimon.mergetree.compact.IntervalPartition;

/** The files that hold all documents of one id range, and which of those a scan wants. */
final class FileSplit {
  private static final long TARGET_BYTES = 128 << 20;

  final List<DataFileMeta> files;
  final Filter filter;

  private FileSplit(List<DataFileMeta> files, Filter filter) {
    this.files = files;
    this.filter = filter;
  }

  static List<Split> plan(PaimonStore store, long snapshotId, Filter filter) throws IOException {
    List<DataFileMeta> wanted = new ArrayList<>();
    if (snapshotId > 0) {
      for (ManifestEntry entry : store.newScan().withSnapshot(snapshotId).plan().files()) {
        DataFileMeta file = entry.file();
        if (filter.acceptsAny(store.idOf(file.minKey()), store.idOf(file.maxKey()))) {
          wanted.add(file.copyWithoutStats());
        }
      }
    }
    List<Split> splits = new ArrayList<>();
    List<DataFileMeta> files = new ArrayList<>();
    long bytes = 0;
    for (List<DataFileMeta> section : sections(store, wanted)) {
      files.addAll(section);
      bytes += section.stream().mapToLong(DataFileMeta::fileSize).sum();
      if (bytes >= TARGET_BYTES) {
        splits.add(encode(files, filter, bytes));
        files.clear();
        bytes = 0;
      }
    }
    if (!files.isEmpty()) {
      splits.add(encode(files, filter, bytes));
    }
    return splits;
  }

  /** Groups the files whose ids overlap, which must be read together. In id order. */
  static List<List<DataFileMeta>> sections(PaimonStore store, List<DataFileMeta> files) {
    List<List<DataFileMeta>> sections = new ArrayList<>();
    for (List<SortedRun> runs :
        new IntervalPartition(files, store.newKeyComparator()).partition()) {
      List<DataFileMeta> section = new ArrayList<>();
      runs.forEach(run -> section.addAll(run.files()));
      sections.add(section);
    }
    return sections;
  }

  static FileSplit decode(Split split) throws IOException {
    DataInputDeserializer in = new DataInputDeserializer(split.state());
    return new FileSplit(new DataFileMetaSerializer().deserializeList(in), Filter.read(in));
  }

  private static Split encode(List<DataFileMeta> files, Filter filter, long bytes)
      throws IOException {
    DataOutputSerializer out = new DataOutputSerializer(1024);
    new DataFileMetaSerializer().serializeList(files, out);
    filter.write(out);
    return new Split(
        out.getCopyOfBuffer(), bytes, files.stream().mapToLong(DataFileMeta::rowCount).sum());
  }
}
