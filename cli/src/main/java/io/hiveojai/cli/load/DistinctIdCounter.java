package io.hiveojai.cli.load;

import io.hiveojai.cli.process.TemporaryDataFile;
import io.hiveojai.document.ByteBuilder;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.commons.io.IOUtils;

/**
 * Counts distinct ids in bounded memory, by their 128-bit hashes. When the hash table is full it is
 * emptied into partition files, which are counted one after another in the same way.
 */
final class DistinctIdCounter implements Closeable {
  private static final int SLOTS = 1 << 18;
  private static final int PARTITION_BITS = 6;

  /** Two longs for each hash. The second is never 0, which marks a free slot. */
  private final long[] table;

  private final int level;
  private final List<TemporaryDataFile> partitions = new ArrayList<>();
  private final long[] spilled = new long[1 << PARTITION_BITS];
  private int size;

  DistinctIdCounter() {
    this(SLOTS);
  }

  /** The number of slots is a power of two. */
  DistinctIdCounter(int slots) {
    this(new long[2 * slots], 0);
  }

  private DistinctIdCounter(long[] table, int level) {
    this.table = table;
    this.level = level;
  }

  void add(ByteBuilder id) throws IOException {
    long[] hash = MurmurHash3.hash128x64(id.array(), 0, id.length(), 0);
    add(hash[0], hash[1] | 1);
  }

  /** May be called once, after the last id. */
  long count() throws IOException {
    if (partitions.isEmpty()) {
      Arrays.fill(table, 0);
      return size;
    }
    spill();
    long count = 0;
    for (int i = 0; i < spilled.length; i++) {
      try (TemporaryDataFile file = partitions.get(i);
          DistinctIdCounter partition = new DistinctIdCounter(table, level + 1)) {
        DataInputStream hashes = file.read();
        for (long n = 0; n < spilled[i]; n++) {
          partition.add(hashes.readLong(), hashes.readLong());
        }
        count += partition.count();
      }
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(partitions.toArray(Closeable[]::new));
  }

  private void add(long high, long low) throws IOException {
    int mask = table.length - 2;
    int slot = (int) low & mask;
    for (; table[slot + 1] != 0; slot = (slot + 2) & mask) {
      if (table[slot] == high && table[slot + 1] == low) {
        return;
      }
    }
    table[slot] = high;
    table[slot + 1] = low;
    if (++size == table.length / 4) {
      spill();
    }
  }

  private void spill() throws IOException {
    while (partitions.size() < spilled.length) {
      partitions.add(new TemporaryDataFile());
    }
    for (int slot = 0; slot < table.length; slot += 2) {
      if (table[slot + 1] != 0) {
        int partition = (int) (table[slot] >>> (level * PARTITION_BITS)) & (spilled.length - 1);
        partitions.get(partition).out.writeLong(table[slot]);
        partitions.get(partition).out.writeLong(table[slot + 1]);
        spilled[partition]++;
      }
    }
    Arrays.fill(table, 0);
    size = 0;
  }
}
