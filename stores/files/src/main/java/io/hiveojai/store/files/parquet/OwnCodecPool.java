package io.hiveojai.store.files.parquet;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;
import org.jspecify.annotations.Nullable;

/**
 * Replaces Hadoop's CodecPool in the Parquet classes of the plug-in JAR, by a relocation in the
 * root pom.xml. Hadoop's pool outlives a Hive session, and the codecs in it would keep every
 * session's copy of the JAR loaded for good.
 */
public final class OwnCodecPool {
  private static final Set<Object> IDLE = Collections.newSetFromMap(new IdentityHashMap<>());

  private OwnCodecPool() {}

  public static synchronized Compressor getCompressor(CompressionCodec codec) {
    Object idle = take(codec.getCompressorType());
    return idle == null ? codec.createCompressor() : (Compressor) idle;
  }

  public static synchronized Decompressor getDecompressor(CompressionCodec codec) {
    Object idle = take(codec.getDecompressorType());
    return idle == null ? codec.createDecompressor() : (Decompressor) idle;
  }

  public static synchronized void returnCompressor(@Nullable Compressor compressor) {
    if (compressor != null) {
      compressor.reset();
      IDLE.add(compressor);
    }
  }

  public static synchronized void returnDecompressor(@Nullable Decompressor decompressor) {
    if (decompressor != null) {
      decompressor.reset();
      IDLE.add(decompressor);
    }
  }

  private static @Nullable Object take(@Nullable Class<?> type) {
    Object idle = IDLE.stream().filter(codec -> codec.getClass() == type).findAny().orElse(null);
    IDLE.remove(idle);
    return idle;
  }
}
