package io.hiveojai.cli.load;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.function.IOSupplier;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.StagedPart;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Shares a load's documents among threads, so that their files do not overlap and scans need not
 * merge them. Either way, of two documents with one id the later counts.
 */
final class Lanes {
  private static final long BYTES_IN_TURN = 48 << 20;

  private final IOSupplier<DocumentWriter> writers;
  private final int threads;
  private final List<Lane> lanes = new CopyOnWriteArrayList<>();

  /** The id at which each lane but the first begins. Null if the ids come in order. */
  private final byte @Nullable [][] bounds;

  Lanes(List<byte[]> sample, IOSupplier<DocumentWriter> writers) throws IOException {
    this.writers = writers;
    // Each writer sorts in an eighth of the heap, up to 256 MB.
    Runtime machine = Runtime.getRuntime();
    threads = (int) Math.min(machine.availableProcessors(), Math.max(4, machine.maxMemory() >> 29));
    long descents =
        IntStream.range(1, sample.size())
            .filter(i -> IdRange.compare(sample.get(i - 1), sample.get(i)) > 0)
            .count();
    if (descents == 0) {
      bounds = null;
    } else {
      List<byte[]> sorted = sample.stream().sorted(IdRange::compare).toList();
      bounds =
          IntStream.range(1, threads)
              .mapToObj(i -> sorted.get(i * sorted.size() / threads))
              .toArray(byte[][]::new);
    }
    for (int i = 0; i < (bounds == null ? 1 : threads); i++) {
      open();
    }
  }

  void put(ByteBuilder id, ByteBuilder fields) throws IOException {
    if (bounds != null) {
      int lane = 0;
      while (lane < bounds.length
          && Arrays.compareUnsigned(
                  id.array(), 0, id.length(), bounds[lane], 0, bounds[lane].length)
              >= 0) {
        lane++;
      }
      lanes.get(lane).put(id, fields);
      return;
    }
    Lane last = lanes.get(lanes.size() - 1);
    last.put(id, fields);
    if (last.bytes() >= BYTES_IN_TURN) {
      last.end();
      if (lanes.size() > threads) {
        lanes.get(lanes.size() - 1 - threads).await();
      }
      open();
    }
  }

  /** No more documents will come. */
  void end() throws IOException {
    for (Lane lane : lanes) {
      lane.end();
    }
  }

  List<StagedPart> await() throws IOException {
    List<StagedPart> parts = new ArrayList<>();
    for (Lane lane : lanes) {
      parts.add(lane.await());
    }
    return parts;
  }

  void cancel() {
    lanes.forEach(Lane::cancel);
  }

  private void open() throws IOException {
    lanes.add(new Lane(writers.get()));
  }
}
