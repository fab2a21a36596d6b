package io.hiveojai.store.hbase.write;

import io.hiveojai.store.hbase.connection.HBaseConnector;
import io.hiveojai.store.hbase.connection.HBaseTableClient;
import io.hiveojai.store.hbase.layout.HBaseLayout;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.io.compress.Compression;
import org.apache.hadoop.hbase.io.hfile.CacheConfig;
import org.apache.hadoop.hbase.io.hfile.FixedFileTrailer;
import org.apache.hadoop.hbase.io.hfile.HFile;
import org.apache.hadoop.hbase.io.hfile.HFileContext;
import org.apache.hadoop.hbase.io.hfile.HFileContextBuilder;
import org.apache.hadoop.hbase.regionserver.StoreFileWriter;
import org.apache.hadoop.hbase.regionserver.StoreUtils;
import org.apache.hadoop.hbase.security.EncryptionUtil;
import org.apache.hadoop.hbase.util.BloomFilterUtil;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes HFiles with the settings of the documents' column family, such as its compression. HBase
 * takes a bulk-loaded file as it is, so the file's writer has to apply them.
 */
public final class HFileFormat {
  private static final Logger LOG = LoggerFactory.getLogger(HFileFormat.class);

  /** Files are not loaded once their cells have used up a tenth of their time to live. */
  private static final int TTL_DIVISOR = 10;

  private final HBaseTableClient client;
  private final ColumnFamilyDescriptor family;
  private final Configuration conf;

  private HFileFormat(HBaseTableClient client, ColumnFamilyDescriptor family) throws IOException {
    this.client = client;
    this.family = family;
    conf = client.connector.call(connection -> new Configuration(connection.getConfiguration()));
    String prefixLength = family.getConfigurationValue(BloomFilterUtil.PREFIX_LENGTH_KEY);
    if (prefixLength != null) {
      conf.set(BloomFilterUtil.PREFIX_LENGTH_KEY, prefixLength);
    }
  }

  /**
   * Reading the family's settings needs the same permission as a bulk load, and fails without it.
   */
  public static HFileFormat of(HBaseTableClient client) throws IOException {
    return new HFileFormat(
        client,
        client.call("read", rows -> rows.getDescriptor().getColumnFamily(HBaseLayout.DOCUMENTS)));
  }

  /**
   * The family's format, or a plain one if this process lacks its codec or its master key. The
   * commit then sends the rows as puts, and the servers apply the settings.
   */
  static HFileFormat forStaging(HBaseTableClient client) throws IOException {
    try {
      return HBaseConnector.inOwnLoader(of(client)::requireWritable);
    } catch (IOException | RuntimeException | LinkageError e) {
      HBaseConnector.rethrowOutOfMemory(e);
      LOG.warn("Cannot write HFiles with the settings of {}; staging plain ones.", client.name, e);
      return new HFileFormat(client, ColumnFamilyDescriptorBuilder.of(HBaseLayout.DOCUMENTS));
    }
  }

  /** Codecs and keys are loaded on first use, so only writing a cell shows that they are there. */
  private HFileFormat requireWritable() throws IOException {
    if (family.getCompressionType() != Compression.Algorithm.NONE || isEncrypted()) {
      try (HFile.Writer trial =
          HFile.getWriterFactoryNoCache(conf)
              .withOutputStream(new FSDataOutputStream(new ByteArrayOutputStream(), null))
              .withFileContext(newContext())
              .create()) {
        trial.append(
            new KeyValue(
                HBaseLayout.DOCUMENTS,
                HBaseLayout.DOCUMENTS,
                HBaseLayout.EMPTY,
                HBaseLayout.EMPTY));
      }
    }
    return this;
  }

  StoreFileWriter newWriter(Path path) throws IOException {
    FileSystem files = client.staging.fileSystemOf(path);
    return HBaseConnector.inOwnLoader(
        () ->
            new StoreFileWriter.Builder(conf, CacheConfig.DISABLED, files)
                .withFilePath(path)
                .withBloomType(family.getBloomFilterType())
                .withFileContext(newContext())
                .build());
  }

  private HFileContext newContext() throws IOException {
    return new HFileContextBuilder()
        .withIncludesMvcc(false)
        .withColumnFamily(HBaseLayout.DOCUMENTS)
        .withTableName(client.name.getName())
        .withCompression(family.getCompressionType())
        .withEncryptionContext(EncryptionUtil.createEncryptionContext(conf, family))
        .withDataBlockEncoding(family.getDataBlockEncoding())
        .withBlockSize(family.getBlocksize())
        .withChecksumType(StoreUtils.getChecksumType(conf))
        .withBytesPerCheckSum(StoreUtils.getBytesPerChecksum(conf))
        .withCreateTime(System.currentTimeMillis())
        .build();
  }

  /**
   * Returns why the part's files do not suit the family's settings, which may have changed since
   * they were written. Returns null if they can be loaded.
   */
  public @Nullable String reasonNotToLoad(HBasePart part) throws IOException {
    if (family.getScope() != HConstants.REPLICATION_SCOPE_LOCAL
        && !conf.getBoolean(HConstants.REPLICATION_BULKLOAD_ENABLE_KEY, false)) {
      return "the family is replicated, and bulk loads are not";
    }
    if (family.getTimeToLive() != HConstants.FOREVER
        && System.currentTimeMillis() - part.timestamp
            > TimeUnit.SECONDS.toMillis(family.getTimeToLive()) / TTL_DIVISOR) {
      return "their cells would expire early";
    }
    // All files of a part have one format.
    Path first = part.files.get(0);
    FileSystem files = client.staging.fileSystemOf(first);
    try (FSDataInputStream in = files.open(first)) {
      FixedFileTrailer trailer =
          FixedFileTrailer.readFromStream(in, files.getFileStatus(first).getLen());
      return trailer.getCompressionCodec() == family.getCompressionType()
              && (trailer.getEncryptionKey() != null) == isEncrypted()
          ? null
          : "they lack the family's compression or encryption";
    }
  }

  private boolean isEncrypted() {
    return family.getEncryptionType() != null;
  }
}
