package io.hiveojai.store.files.paimon;

import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import java.util.ArrayList;
import java.util.List;
import org.apache.paimon.bucket.BucketFunction;
import org.apache.paimon.bucket.DefaultBucketFunction;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.BinaryRowWriter;

/** Finds the bucket of an id by Paimon's own hash, so that other engines look in the same one. */
public final class BucketAssigner {
  private final int count;
  private final BinaryRow key = new BinaryRow(1);
  private final BinaryRowWriter writer = new BinaryRowWriter(key);
  private final BucketFunction function = new DefaultBucketFunction();

  public BucketAssigner(int count) {
    this.count = count;
  }

  public int of(byte[] id, int length) {
    if (count == 1) {
      return 0;
    }
    writer.reset();
    // Paimon's BinaryRow stores a string and a byte array alike, so this suits both id types.
    writer.writeBinary(0, id, 0, length);
    writer.complete();
    return function.bucket(key, count);
  }

  /** For a look-up, returns the ids that hash to the bucket. Returns ranges of ids as they are. */
  public IdSet narrow(IdSet ids, int bucket) {
    if (count == 1 || !ids.isLookUp()) {
      return ids;
    }
    List<IdRange> own = new ArrayList<>(ids.ranges());
    own.removeIf(id -> of(id.from(), id.from().length) != bucket);
    return IdSet.of(own);
  }
}
