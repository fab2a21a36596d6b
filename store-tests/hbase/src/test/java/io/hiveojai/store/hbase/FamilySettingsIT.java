package io.hiveojai.store.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.commit.ConflictException;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.provider.Stores;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.io.compress.Compression.Algorithm;
import org.apache.hadoop.hbase.io.encoding.DataBlockEncoding;
import org.apache.hadoop.hbase.io.hfile.HFile;
import org.apache.hadoop.hbase.regionserver.BloomType;
import org.apache.hadoop.hbase.regionserver.HStoreFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Bulk loads into a table whose column family an operator has altered. */
class FamilySettingsIT {
  private static final TablePath PATH = TablePath.parse("/t");
  private static final byte[] FAMILY = {'d'};

  private final Configuration conf = new Configuration();
  private final String namespace = HBaseTestCluster.newNamespace();
  private final TableName name = TableName.valueOf(namespace, "ojai.t");
  private Documents table;
  private int loadsBefore;

  @BeforeEach
  void createTable() throws IOException {
    conf.set("ojai.hbase.bulk.bytes", "0");
    table =
        new Documents(
            store().create(PATH, IdType.STRING, Map.of(), TableOptions.DEFAULT).orElseThrow(),
            Map.of());
    loadsBefore = RegionTripwire.LOADS.get();
  }

  private DocumentStore store() throws IOException {
    return Stores.open(HBaseTestCluster.configure(conf, namespace), conf);
  }

  private Documents withTheMasterKey() throws IOException {
    Configuration keyed = new Configuration(conf);
    HBaseTestCluster.addMasterKey(keyed);
    DocumentStore store = Stores.open(HBaseTestCluster.configure(keyed, namespace), keyed);
    return new Documents(store.open(PATH).orElseThrow(), Map.of());
  }

  private void alter(UnaryOperator<ColumnFamilyDescriptorBuilder> change) throws IOException {
    Admin admin = HBaseTestCluster.shared().getAdmin();
    admin.modifyColumnFamily(
        name,
        change
            .apply(
                ColumnFamilyDescriptorBuilder.newBuilder(
                    admin.getDescriptor(name).getColumnFamily(FAMILY)))
            .build());
  }

  private static List<Map<String, Object>> docs(int from, int until, int n) {
    return IntStream.range(from, until)
        .mapToObj(i -> Map.<String, Object>of("_id", "k" + (1000 + i), "n", n))
        .toList();
  }

  private int loads() {
    return RegionTripwire.LOADS.get() - loadsBefore;
  }

  private Table rows() throws IOException {
    return HBaseTestCluster.shared().getConnection().getTable(name);
  }

  private long firstTimestamp() throws IOException {
    Get first = new Get("k1000".getBytes(UTF_8)).addFamily(FAMILY);
    return rows().get(first).rawCells()[0].getTimestamp();
  }

  private List<HStoreFile> files() throws IOException {
    HBaseTestCluster.shared().flush(name);
    return new ArrayList<>(
        HBaseTestCluster.shared()
            .getHBaseCluster()
            .getRegions(name)
            .get(0)
            .getStore(FAMILY)
            .getStorefiles());
  }

  private void assertAllFilesAreCompressedAndEncrypted() throws IOException {
    assertThat(files())
        .isNotEmpty()
        .allSatisfy(
            file -> {
              HFile.Reader reader = file.getReader().getHFileReader();
              assertThat(reader.getTrailer().getCompressionCodec()).isEqualTo(Algorithm.GZ);
              assertThat(reader.getTrailer().getEncryptionKey()).isNotNull();
            });
  }

  @Test
  void loadedCellsHaveThePresentTimeAndSoOutliveATtl() throws Exception {
    alter(family -> family.setTimeToLive(86_400));

    table.upsert(docs(0, 3, 1));
    assertThat(table.readAll()).isEqualTo(docs(0, 3, 1));

    // The table's version is now older than the next write.
    Thread.sleep(50);
    long start = System.currentTimeMillis();
    table.upsert(docs(0, 3, 2));
    assertThat(firstTimestamp()).isBetween(start, System.currentTimeMillis());
    assertThat(loads()).isEqualTo(2);
  }

  @Test
  void loadedFilesHaveTheSettingsOfTheFamily() throws IOException {
    alter(
        family ->
            family
                .setCompressionType(Algorithm.GZ)
                .setEncryptionType("AES")
                .setDataBlockEncoding(DataBlockEncoding.FAST_DIFF)
                .setBloomFilterType(BloomType.ROWPREFIX_FIXED_LENGTH)
                .setConfiguration("RowPrefixBloomFilter.prefix_length", "4")
                .setConfiguration("hbase.hstore.compaction.min", "100")
                .setBlocksize(1024));
    Documents keyed = withTheMasterKey();
    WriteId slow = keyed.begin();
    StagedPart overtaken = keyed.stage(slow, docs(0, 500, 2));
    keyed.upsert(docs(200, 300, 1));

    keyed.table().commit(slow, List.of(overtaken), CommitMode.UPSERT);

    assertThat(table.readAll()).isEqualTo(docs(0, 500, 2));
    assertAllFilesAreCompressedAndEncrypted();
    assertThat(files())
        .allSatisfy(
            file -> {
              HFile.Reader reader = file.getReader().getHFileReader();
              assertThat(file.isBulkLoadResult()).isTrue();
              assertThat(reader.getDataBlockEncoding()).isEqualTo(DataBlockEncoding.FAST_DIFF);
              assertThat(reader.getTrailer().getDataIndexCount()).isGreaterThan(1);
              assertThat(file.getReader().getBloomFilterType())
                  .isEqualTo(BloomType.ROWPREFIX_FIXED_LENGTH);
            });
  }

  @Test
  @Tag("full")
  void aUserWithoutTheMasterKeyLeavesTheEncryptionToTheServers() throws IOException {
    alter(family -> family.setCompressionType(Algorithm.GZ).setEncryptionType("AES"));
    WriteId write = table.begin();
    StagedPart unreadable = withTheMasterKey().stage(write, docs(5, 6, 1));

    assertThatThrownBy(() -> table.table().commit(write, List.of(unreadable), CommitMode.UPSERT))
        .hasMessageContainingAll("staged file", "cannot be read");
    table.upsert(docs(0, 3, 1));

    assertThat(table.readAll()).isEqualTo(docs(0, 3, 1));
    assertThat(loads()).isZero();
    assertAllFilesAreCompressedAndEncrypted();
  }

  @Test
  @Tag("full")
  void filesThatWereStagedBeforeAnAlterAreNotLoaded() throws IOException {
    WriteId write = table.begin();
    StagedPart plain = table.stage(write, docs(0, 3, 1));
    alter(family -> family.setCompressionType(Algorithm.GZ).setEncryptionType("AES"));

    table.table().commit(write, List.of(plain), CommitMode.UPSERT);

    assertThat(table.readAll()).isEqualTo(docs(0, 3, 1));
    assertAllFilesAreCompressedAndEncrypted();
  }

  @Test
  @Tag("full")
  void aReplicatedFamilyGetsPuts() throws IOException {
    alter(family -> family.setScope(1));

    table.upsert(docs(0, 3, 1));

    assertThat(table.readAll()).isEqualTo(docs(0, 3, 1));
    assertThat(loads()).isZero();
  }

  /** Its files get the timestamp just above the table's version, as the first release gave them. */
  private WriteId beginIn1970() throws IOException {
    WriteId write = table.begin();
    rows()
        .put(
            new Put((write.uuid() + " began").getBytes(UTF_8), 1)
                .addColumn(new byte[] {'m'}, new byte[0], new byte[] {1}));
    return write;
  }

  @Test
  @Tag("full")
  void cellsThatWouldExpireEarlyGetTheTimeOfTheirCommit() throws IOException {
    alter(family -> family.setTimeToLive(86_400));
    WriteId write = beginIn1970();

    table.table().commit(write, List.of(table.stage(write, docs(0, 3, 1))), CommitMode.UPSERT);

    assertThat(table.readAll()).isEqualTo(docs(0, 3, 1));
  }

  @Test
  void cellsWithTheFirstReleasesTimestampsTakeTheirPlaceAmongLaterWrites() throws IOException {
    WriteId update = table.begin().havingRead();
    WriteId old = beginIn1970();
    table.table().commit(old, List.of(table.stage(old, docs(0, 4, 1))), CommitMode.UPSERT);
    assertThat(firstTimestamp()).isEqualTo(1);

    List<StagedPart> stale = List.of(table.stage(update, docs(0, 1, 9)));
    assertThatThrownBy(() -> table.table().commit(update, stale, CommitMode.UPSERT))
        .isInstanceOf(ConflictException.class);
    WriteId late = beginIn1970();
    StagedPart overtaken = table.stage(late, docs(0, 4, 3));
    table.upsert(docs(0, 2, 2));
    table.table().commit(late, List.of(overtaken), CommitMode.UPSERT);
    assertThat(table.readAll()).isEqualTo(docs(0, 4, 3));
    table.write(CommitMode.OVERWRITE, docs(1, 2, 4));
    assertThat(table.readAll()).isEqualTo(docs(1, 2, 4));
  }
}
