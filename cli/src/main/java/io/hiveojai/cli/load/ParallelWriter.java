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
 * Spreads a load over writer threads so that their files do not overlap, which spares scans a
 * merge. If a sample of the ids is unsorted, each thread gets a range of ids. If it is sorted, a
 * new thread takes over after each 48 MB. Either way, the later of two documents with one id wins.
 */
final class ParallelWriter {
  private static final long BYTES_PER_WRITER = 48 << 20;

  private final IOSupplier<DocumentWriter> newWriter;
  private final int threads;
  private final List<WriterThread> writers = new CopyOnWriteArrayList<>();

  /** The first id of each writer's range but the first. Null if the sample is sorted. */
  private final byte @Nullable [][] splitPoints;

  ParallelWriter(List<byte[]> sample, IOSupplier<DocumentWriter> newWriter) throws IOException {
    this.newWriter = newWriter;
    // Each writer sorts in an eighth of the heap, up to 256 MB.
    Runtime machine = Runtime.getRuntime();
    threads = (int) Math.min(machine.availableProcessors(), Math.max(4, machine.maxMemory() >> 29));
    long descents =
        IntStream.range(1, sample.size())
            .filter(i -> IdRange.compare(sample.get(i - 1), sample.get(i)) > 0)
            .count();
    if (descents == 0) {
      splitPoints = null;
    } else {
      List<byte[]> sorted = sample.stream().sorted(IdRange::compare).toList();
      splitPoints =
          IntStream.range(1, threads)
              .mapToObj(i -> sorted.get(i * sorted.size() / threads))
              .toArray(byte[][]::new);
    }
    for (int i = 0; i < (splitPoints == null ? 1 : threads); i++) {
      open();
    }
  }

  void put(ByteBuilder id, ByteBuilder fields) throws IOException {
    if (splitPoints != null) {
      int range = 0;
      while (range < splitPoints.length && !isBefore(id, splitPoints[range])) {
        range++;
      }
      writers.get(range).put(id, fields);
      return;
    }
    WriterThread last = writers.get(writers.size() - 1);
    last.put(id, fields);
    if (last.bytes() >= BYTES_PER_WRITER) {
      last.endInput();
      if (writers.size() > threads) {
        writers.get(writers.size() - 1 - threads).await();
      }
      open();
    }
  }

  void endInput() throws IOException {
    for (WriterThread writer : writers) {
      writer.endInput();
    }
  }

  List<StagedPart> await() throws IOException {
    List<StagedPart> parts = new ArrayList<>();
    for (WriterThread writer : writers) {
      parts.add(writer.await());
    }
    return parts;
  }

  void cancel() {
    writers.forEach(WriterThread::cancel);
  }

  private static boolean isBefore(ByteBuilder id, byte[] other) {
    return Arrays.compareUnsigned(id.array(), 0, id.length(), other, 0, other.length) < 0;
  }

  private void open() throws IOException {
    writers.add(new WriterThread(newWriter.get()));
  }
}
