package io.hiveojai.store.files;

import static io.hiveojai.document.Trees.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.Documents;
import io.hiveojai.store.HistoryContract;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.files.paimon.BucketAssigner;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.provider.Stores;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.paimon.bucket.DefaultBucketFunction;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.BinaryString;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalStoreTest extends HistoryContract {
  @TempDir Path root;

  @Override
  protected DocumentStore newEmptyStore() throws IOException {
    return Stores.open(root.toString(), new Configuration());
  }

  @Override
  protected int seeds() {
    return 60;
  }

  @Test
  void stockPaimonGivesAnErrorRatherThanRows() throws IOException {
    Documents table = create(PATH);
    table.upsert(List.of(doc("a", 1)));

    assertThatThrownBy(() -> StockPaimon.countRows(filesOf(table)))
        .hasStackTraceContaining("hive-ojai 2");
  }

  @Test
  void bucketsShareOutTheIdsAsInFormat1() throws IOException {
    TableOptions options = new TableOptions(5, Duration.ofDays(1));
    Documents table =
        new Documents(store.create(PATH, IdType.STRING, FIELDS, options).orElseThrow(), FIELDS);
    List<Map<String, Object>> documents = new ArrayList<>();
    for (int write = 0; write < 5; write++) {
      int n = write;
      documents = IntStream.range(0, 100).mapToObj(i -> doc("k".repeat(i % 12) + i, n)).toList();
      table.upsert(documents);
    }
    long version = table.table().version();

    assertThat(table.readAll()).containsExactlyInAnyOrderElementsOf(documents);
    assertThat(table.table().planSplits(version, Filter.ALL, Long.MAX_VALUE)).hasSize(5);
    for (Map<String, Object> document : documents.subList(0, 12)) {
      BinaryString id = BinaryString.fromString((String) document.get("_id"));
      Filter one = Filter.of(IdSet.of(List.of(IdRange.only(id.toBytes()))));
      assertThat(table.table().planSplits(version, one, Long.MAX_VALUE)).hasSize(1);
      assertThat(table.read(version, one, Projection.ALL)).containsExactly(document);
      assertThat(new BucketAssigner(5).of(id.toBytes(), id.getSizeInBytes()))
          .isEqualTo(new DefaultBucketFunction().bucket(BinaryRow.singleColumn(id), 5));
    }
  }

  @Tag("full")
  @Test
  void moreOverlappingRunsThanFitTheHeapAreMergedInSteps() throws Exception {
    create(PATH);

    assertThat(OtherProcess.await(OtherProcess.start("256m", "runs", root.toString(), "")))
        .isEqualTo("5100 documents");
  }

  @Test
  void twoProcessesLoseNoCommit() throws Exception {
    Documents table = create(PATH);

    Process first = OtherProcess.start("256m", "commit", root.toString(), "first");
    Process second = OtherProcess.start("256m", "commit", root.toString(), "second");

    OtherProcess.await(first);
    OtherProcess.await(second);
    assertThat(table.readAll()).hasSize(2 * OtherProcess.COMMITS);
  }

  @Test
  void aWriteFarLargerThanTheHeapSpills() throws Exception {
    create(PATH);

    assertThat(OtherProcess.await(OtherProcess.start("128m", "many", root.toString(), "")))
        .isEqualTo("400000 documents");
  }

  @Tag("full")
  @Test
  void largeDocumentsAreHeldAFewAtATime() throws Exception {
    create(PATH);

    assertThat(OtherProcess.await(OtherProcess.start("512m", "large", root.toString(), "")))
        .isEqualTo("40 documents");
  }

  @Test
  void dropLeavesNoFile() throws IOException {
    Documents table = create(PATH);
    table.upsert(List.of(doc("a", 1)));
    WriteId late = table.begin();

    store.drop(PATH, table.table().uuid());
    assertThatThrownBy(() -> table.stage(late, List.of(doc("b", 2))))
        .hasMessageContaining("dropped");

    try (Stream<Path> files = Files.walk(root)) {
      assertThat(files.filter(Files::isRegularFile)).isEmpty();
    }
  }

  @Test
  void aCommitCleansUpOnlyStagingThatWasAbandonedLongAgo() throws IOException {
    Documents table = create(PATH);
    WriteId old = table.begin();
    WriteId running = table.begin();
    var oldParts = List.of(table.stage(old, List.of(doc("old", 1))));
    table.stage(running, List.of(doc("running", 1)));
    Path staging = filesOf(table).resolve("staging");
    Files.setLastModifiedTime(
        staging.resolve(old.uuid().toString()),
        FileTime.from(Instant.now().minus(Duration.ofDays(8))));

    table.upsert(List.of(doc("a", 1)));

    assertThat(staging.toFile().list()).containsExactly(running.uuid().toString());
    assertThatThrownBy(() -> table.table().commit(old, oldParts, CommitMode.UPSERT))
        .hasMessageContainingAll("Cannot write the document table /apps/users", "is gone");
  }

  @Test
  void aNewerFormatIsRefused() throws IOException {
    Path schema = filesOf(create(PATH)).resolve("schema/schema-0");
    Damage.editJson(
        schema, json -> json.replace("format-version\" : \"2", "format-version\" : \"3"));

    assertThatThrownBy(() -> store.open(PATH))
        .hasMessageContaining("it has format version 3, and this release reads up to 2");
  }

  @Test
  void aFileSystemOfAnUnknownKindIsReadOnly() throws IOException {
    create(PATH).upsert(List.of(map("_id", "a")));
    Configuration conf = new Configuration();
    conf.set("fs.bucket.impl", Bucket.class.getName());
    DocumentStore bucket = Stores.open("bucket://" + root, conf);
    Documents table = new Documents(bucket.open(PATH).orElseThrow(), FIELDS);

    assertThat(table.readAll()).containsExactly(map("_id", "a"));
    assertThatThrownBy(() -> table.upsert(List.of())).hasMessageContaining("no atomic way");
    assertThatThrownBy(() -> bucket.create(PATH, IdType.STRING, FIELDS, TableOptions.DEFAULT))
        .hasMessageContaining("no atomic way");
  }

  @Test
  void aStoreNeedsAKnownSchemeAndAnAbsolutePath() {
    assertThatThrownBy(() -> Stores.open("nosuch://user:secret@host/", new Configuration()))
        .hasMessageContaining("nosuch:")
        .hasMessageNotContaining("secret");
    assertThatThrownBy(() -> Stores.open("tables", new Configuration()))
        .hasMessageContaining("absolute path");
  }

  private Path filesOf(Documents table) {
    return root.resolve("apps/users/@" + table.table().uuid());
  }

  /** The local disk under a scheme of which the store knows nothing. */
  public static final class Bucket extends RawLocalFileSystem {
    @Override
    public URI getUri() {
      return URI.create("bucket:///");
    }
  }
}
