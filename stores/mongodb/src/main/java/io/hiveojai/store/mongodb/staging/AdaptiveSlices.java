package io.hiveojai.store.mongodb.staging;

import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoCursor;
import io.hiveojai.function.IOFunction;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.mongodb.bson.BsonDocuments;
import io.hiveojai.store.mongodb.id.BsonIds;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;

/** Works through a batch in slices, which shrink when they are too large or meet other writers. */
public final class AdaptiveSlices {
  private static final long LARGEST_BYTES = 16 << 20;

  /** Longer than MongoDB lets the transaction of a paused process keep its locks. */
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private static final int TRIES_WITHOUT_PAUSE = 50;
  private static final Duration PAUSE = Duration.ofMillis(10);

  private AdaptiveSlices() {}

  /** The step returns how many of a slice's first items are done. It gets the others again. */
  public static <T> void forEach(List<T> batch, IOFunction<List<T>, Integer> step)
      throws IOException {
    int size = batch.size();
    int failures = 0;
    long progressed = System.nanoTime();
    for (int from = 0; from < batch.size(); ) {
      List<T> slice = batch.subList(from, Math.min(batch.size(), from + size));
      int done;
      try {
        done = step.apply(slice);
      } catch (TooLarge e) {
        done = 0;
      }
      from += done;
      size = done == slice.size() ? 2 * done : Math.max(1, slice.size() / 4);
      if (done > 0) {
        failures = 0;
        progressed = System.nanoTime();
      } else if (System.nanoTime() - progressed > PATIENCE.toNanos()) {
        throw new IOException("other writers have kept one of its documents busy for minutes.");
      } else if (++failures > TRIES_WITHOUT_PAUSE) {
        LockSupport.parkNanos(PAUSE.toNanos());
      }
    }
  }

  /**
   * Reads documents by id. If they are too large, it ends the calling step of {@link #forEach},
   * which is then repeated with a smaller slice.
   */
  public static Map<byte[], RawBsonDocument> load(
      FindIterable<RawBsonDocument> source, List<BsonValue> wanted, BsonIds ids) {
    Map<byte[], RawBsonDocument> found = new TreeMap<>(IdRange::compare);
    try (MongoCursor<RawBsonDocument> cursor =
        source.filter(BsonIds.among(wanted)).batchSize(wanted.size() + 1).cursor()) {
      for (long bytes = 0; cursor.hasNext(); ) {
        RawBsonDocument document = cursor.next();
        bytes += BsonDocuments.sizeOf(document);
        if (bytes > LARGEST_BYTES && wanted.size() > 1) {
          throw new TooLarge();
        }
        found.put(ids.of(document), document);
      }
    }
    return found;
  }

  private static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1;
  }
}
