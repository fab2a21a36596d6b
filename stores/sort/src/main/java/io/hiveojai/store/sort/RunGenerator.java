package io.hiveojai.store.sort;

import com.google.common.collect.Iterables;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.store.io.BackgroundTask;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collects records into runs. It fills a few buffers in turn. While it fills the last that it may
 * have, another thread sorts the oldest and spills it, so that it can be filled next. The newest
 * records thus never go to disk.
 */
final class RunGenerator implements Closeable {
  /** Each spilled run in a merge takes an open file and two blocks of memory. */
  private static final int MERGED_AT_ONCE = 128;

  private final SortMemory memory;
  private final SpillFolder folder;

  /** Both of these have the oldest first, and all spilled runs are older than the buffers. */
  private final List<SpilledRun> spilled = new ArrayList<>();

  private final Deque<SortBuffer> buffers = new ArrayDeque<>();

  /** Writes the first of the buffers to disk. */
  private @Nullable BackgroundTask<SpilledRun> spill;

  RunGenerator(SortMemory memory, SpillFolder folder) {
    this.memory = memory;
    this.folder = folder;
  }

  void add(int bucket, ByteBuilder id, SortRecord.Kind kind, ByteBuilder value) throws IOException {
    if (buffers.isEmpty() || buffers.getLast().isFull()) {
      startBuffer();
    }
    buffers.getLast().add(bucket, id, kind, value);
  }

  /** Adds all the runs to the merger. No record may be added afterwards. */
  void addRunsTo(RunMerger merger) throws IOException {
    // These are sorted first, so that a running spill can end meanwhile.
    List<RunCursor> inMemory = new ArrayList<>();
    for (SortBuffer buffer : Iterables.skip(buffers, spill == null ? 0 : 1)) {
      inMemory.add(buffer.sorted());
    }
    if (spill != null) {
      memory.release(finishSpill(spill));
    }
    reduceSpilledRuns();
    for (SpilledRun run : spilled) {
      merger.add(run.open());
    }
    for (RunCursor run : inMemory) {
      merger.add(run);
    }
  }

  /** Returns once no thread writes to the folder. */
  @Override
  public void close() {
    if (spill != null) {
      spill.join();
    }
    buffers.forEach(memory::release);
    buffers.clear();
  }

  private void startBuffer() throws IOException {
    buffers.add(spill == null ? memory.newBuffer() : finishSpill(spill));
    if (buffers.size() == SortMemory.BUFFERS_PER_SORTER) {
      SortBuffer oldest = buffers.getFirst();
      spill = new BackgroundTask<>("sort", () -> new SpilledRun(oldest.sorted(), folder.newFile()));
    }
  }

  /** Returns the buffer that has become free. */
  private SortBuffer finishSpill(BackgroundTask<SpilledRun> running) throws IOException {
    spilled.add(running.await());
    spill = null;
    SortBuffer free = buffers.removeFirst();
    free.clear();
    return free;
  }

  /** Merges neighbouring runs on disk, just until one merge can take all that are left. */
  private void reduceSpilledRuns() throws IOException {
    for (int at = 0; spilled.size() > MERGED_AT_ONCE; at++) {
      int count = Math.min(MERGED_AT_ONCE, spilled.size() - MERGED_AT_ONCE + 1);
      at = at + count > spilled.size() ? 0 : at;
      List<SpilledRun> group = spilled.subList(at, at + count);
      try (RunMerger merger = new RunMerger()) {
        for (SpilledRun run : group) {
          merger.add(run.open());
        }
        group.clear();
        spilled.add(at, new SpilledRun(merger, folder.newFile()));
      }
    }
  }
}
