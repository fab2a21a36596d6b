package io.hiveojai.store.files.objects;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.apache.paimon.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Small pieces of one server's files that never change. All stores in the process share its room.
 */
final class ObjectCache {
  /** Only a repair rewrites such a file. Other processes see that after this time at the latest. */
  private static final int KEPT_MINUTES = 10;

  private static final int ENTRY_BYTES = 400;

  @SuppressWarnings("deprecation") // Hive's Guava lacks the method that takes a Duration.
  private static final Cache<String, byte[]> SHARED =
      CacheBuilder.newBuilder()
          .softValues()
          .concurrencyLevel(1)
          .expireAfterWrite(KEPT_MINUTES, TimeUnit.MINUTES)
          .maximumWeight(32 << 20)
          .<String, byte[]>weigher((key, bytes) -> ENTRY_BYTES + bytes.length)
          .build();

  private static final Map<String, FutureTask<byte[]>> RUNNING = new ConcurrentHashMap<>();

  private final Cache<String, byte[]> pieces;
  private final String server;

  private ObjectCache(Cache<String, byte[]> pieces, String server) {
    this.pieces = pieces;
    this.server = server;
  }

  static ObjectCache of(String server) {
    return new ObjectCache(SHARED, server);
  }

  static ObjectCache none() {
    return new ObjectCache(CacheBuilder.newBuilder().maximumSize(0).build(), "");
  }

  /** Threads that ask for the same piece share one request. */
  byte[] get(Path file, String piece, Callable<byte[]> request) throws IOException {
    String key = keyOf(file, piece);
    byte[] known = pieces.getIfPresent(key);
    if (known != null) {
      return known;
    }
    FutureTask<byte[]> own = new FutureTask<>(request);
    FutureTask<byte[]> running = isShared() ? RUNNING.putIfAbsent(key, own) : null;
    if (running != null) {
      try {
        return Objects.requireNonNull(Uninterruptibles.getUninterruptibly(running));
      } catch (ExecutionException theirs) {
        // It may have failed for a reason of their own, such as a cancelled query.
      }
    }
    try {
      own.run();
      byte[] bytes = Objects.requireNonNull(Uninterruptibles.getUninterruptibly(own));
      pieces.put(key, bytes);
      return bytes;
    } catch (ExecutionException e) {
      throw Requests.failureOf(e);
    } finally {
      RUNNING.remove(key, own);
    }
  }

  byte @Nullable [] find(Path file, String piece) {
    return pieces.getIfPresent(keyOf(file, piece));
  }

  void put(Path file, String piece, byte[] bytes) {
    pieces.put(keyOf(file, piece), bytes);
  }

  void forget(Path file, String piece) {
    pieces.invalidate(keyOf(file, piece));
  }

  void forgetFolder(Path folder) {
    String start = server + " " + folder + "/";
    pieces.asMap().keySet().removeIf(key -> key.startsWith(start));
  }

  boolean isShared() {
    return pieces == SHARED;
  }

  private String keyOf(Path file, String piece) {
    return server + " " + file + "\n" + piece;
  }
}
