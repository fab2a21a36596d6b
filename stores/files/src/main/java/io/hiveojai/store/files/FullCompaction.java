package io.hiveojai.store.files;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.read.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Merges all overlapping and small files, in as many tasks as their size calls for. */
final class FullCompaction {
  private static final long SMALL_FILE_BYTES = 8 << 20;

  private final TableFiles table;
  private final Notices notices;

  FullCompaction(TableFiles table) {
    this.table = table;
    notices = Notices.ofCompactions(table);
  }

  List<Split> plan(long splitBytes) throws IOException {
    long snapshotId = table.latestSnapshotId();
    notices.post(snapshotId);
    List<Split> splits = new ArrayList<>();
    for (List<DataFile> bucket : Overlap.buckets(table.filesAt(snapshotId))) {
      for (List<DataFile> stretch : stretches(bucket)) {
        splits.addAll(Division.of(snapshotId, stretch, Filter.ALL, splitBytes));
      }
    }
    if (splits.isEmpty()) {
      splits.add(
          new Share(new Share.Whole(snapshotId, "", 0, 0), 0, Collections.emptyList(), Filter.ALL)
              .toSplit(0));
    }
    return splits;
  }

  Part stage(Share share, Staging staging, Runnable heartbeat) throws IOException {
    Runnable alive = new Lease(table, share.whole.snapshotId, notices).renewedWith(heartbeat);
    Rewrite rewrite = new Rewrite(table, table.volume().io(), staging.root(), alive);
    return new Part(
        rewrite.of(
            share.files,
            share.filter.ids(),
            Projection.ALL,
            Purpose.LOOK_UP,
            share.whole.highestStamp),
        share);
  }

  void end(Share any) {
    notices.withdraw(any.whole.snapshotId);
  }

  /** The files between those that are large and overlap no other, where there are several. */
  private static List<List<DataFile>> stretches(List<DataFile> bucket) {
    List<List<DataFile>> stretches = new ArrayList<>();
    stretches.add(new ArrayList<>());
    for (List<DataFile> section : Overlap.sections(bucket)) {
      if (section.size() == 1 && DataFile.bytesOf(section) >= SMALL_FILE_BYTES) {
        stretches.add(new ArrayList<>());
      } else {
        stretches.get(stretches.size() - 1).addAll(section);
      }
    }
    // One run of small files is all that compacting well compressed documents would give again.
    stretches.removeIf(stretch -> Overlap.runs(stretch).size() < 2);
    return stretches;
  }
}
