package io.hiveojai.store.files.maintenance;

import static io.hiveojai.document.Trees.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.files.Damage;
import io.hiveojai.store.files.LocalTables;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.provider.Stores;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ojai.Value.Type;

/** Compaction, expiry and clean-up after commits. Time passes by backdating the table's files. */
class TableMaintenanceTest {
  private static final Map<String, Shape> FIELDS = Map.of("n", Shape.of(Type.INT));
  private static final TablePath PATH = TablePath.parse("/t");

  @TempDir Path root;
  private Documents table;
  private Path folder;

  @BeforeEach
  void create() throws IOException {
    Stores.open(root.toString(), new Configuration())
        .create(PATH, IdType.STRING, FIELDS, TableOptions.DEFAULT);
    table = open("64m");
    folder = root.resolve("t/@" + table.table().uuid());
  }

  @Test
  void manySmallWritesLeaveFewFilesToRead() throws IOException {
    for (int i = 0; i < 60; i++) {
      table.upsert(List.of(doc("k" + i % 25, i)));

      assertThat(liveFiles()).isLessThan(4);
    }
    assertThat(table.readAll()).hasSize(25).contains(doc("k0", 50), doc("k24", 49));
  }

  @Test
  void historyStopsGrowingOnceTheRetentionHasPassed() throws IOException {
    List<Integer> files = new ArrayList<>();
    for (int day = 0; day < 24; day++) {
      for (int i = 0; i < 6; i++) {
        table.upsert(List.of(doc(day + "-" + i, i)));
      }
      pass(Duration.ofDays(1));
      files.add(Damage.filesIn(folder, ".*").size());
    }

    assertThat(Collections.max(files.subList(16, 24)))
        .isLessThan(Collections.max(files.subList(8, 16)) * 11 / 10);
  }

  @Test
  void aCommitRewritesNoMoreThanTheBudget() throws IOException {
    Documents frugal = open("100k");
    Random random = new Random(Long.getLong("test.seed", 0) + 1);
    for (int i = 0; i < 4; i++) {
      frugal.upsert(random.ints(5000).mapToObj(n -> doc("k" + n, n)).toList());
    }
    assertThat(liveFiles()).isEqualTo(4);

    for (int i = 0; i < 4; i++) {
      frugal.upsert(List.of(doc("k", i)));
    }
    assertThat(liveFiles()).isBetween(4, 5);
    assertThatThrownBy(() -> open("lots").upsert(List.of(doc("a", 1))))
        .hasMessageContaining("ojai.compaction.budget=lots");
  }

  @Test
  void aFailedCompactionLeavesTheCommit() throws IOException {
    for (int i = 0; i < 3; i++) {
      table.upsert(List.of(doc("a", i)));
    }
    Path damaged = list("bucket-0").get(0);
    Files.writeString(damaged, "no data file");

    table.upsert(List.of(doc("b", 3)));

    Filter b = Filter.of(IdSet.between(new byte[] {'b'}, null));
    assertThat(table.read(table.table().version(), b, Projection.ALL)).containsExactly(doc("b", 3));
    assertThat(list("staging")).isEmpty();
    assertThat(liveFiles()).isEqualTo(4);
  }

  @Test
  void smallWritesLeaveAJobItsFiles() throws IOException {
    table.upsert(List.of(doc("a", 1), doc("z", 1)));
    table.upsert(List.of(doc("a", 2), doc("z", 2)));
    WriteId job = table.begin();
    List<StagedPart> parts = table.compact(job, Long.MAX_VALUE);
    for (int i = 3; i < 7; i++) {
      table.upsert(List.of(doc("a", i)));
    }

    table.table().commit(job, parts, CommitMode.UPSERT);

    assertThat(liveFiles()).isEqualTo(2);
    assertThat(table.readAll()).containsExactly(doc("a", 6), doc("z", 2));
  }

  @Test
  void aJobThatLacksASplitReplacesNothing() throws IOException {
    for (int run = 0; run < 2; run++) {
      table.upsert(IntStream.range(run, 20_000).mapToObj(n -> doc("k" + n, n)).toList());
    }
    WriteId job = table.begin();
    List<StagedPart> parts = table.compact(job, 20_000);

    table.table().commit(job, parts.subList(1, parts.size()), CommitMode.UPSERT);

    assertThat(parts.size()).isGreaterThan(1);
    assertThat(table.readAll()).hasSize(20_000);
    assertThat(table.table().version()).isEqualTo(2);
    assertThat(Damage.filesIn(folder, "data-.*")).hasSize(2);
  }

  @Test
  void aSnapshotIsKeptForTheRetentionAfterItWasReplaced() throws IOException {
    overwrite(1);
    pass(Duration.ofDays(30));
    overwrite(2);
    pass(Duration.ofDays(6));
    overwrite(3);
    assertThat(list("bucket-0")).hasSize(3);

    pass(Duration.ofDays(2));
    overwrite(4);

    assertThat(list("bucket-0")).hasSize(3);
    assertThat(table.read(2, Filter.ALL, Projection.ALL)).containsExactly(doc("a", 2));
    assertThatThrownBy(() -> table.read(1, Filter.ALL, Projection.ALL))
        .hasMessageContaining("expired");
  }

  @Test
  void aQueryThatOutlastsTheRetentionKeepsItsFiles() throws IOException {
    table.table().retain(Duration.ofHours(1));
    overwrite(1);
    List<Split> splits = table.table().planSplits(1, Filter.ALL, Long.MAX_VALUE);
    overwrite(2);
    pass(Duration.ofMinutes(30));
    table.read(splits, Projection.ALL);
    pass(Duration.ofHours(20));

    overwrite(3);
    assertThat(table.read(splits, Projection.ALL)).containsExactly(doc("a", 1));

    pass(Duration.ofDays(2));
    overwrite(4);
    assertThat(list("bucket-0")).hasSize(2);
  }

  @Test
  void onlyOldFilesOfNoSnapshotAreCleanedUp() throws IOException {
    table.upsert(List.of(doc("a", 1)));
    Path orphan = Files.createFile(folder.resolve("bucket-0/data-orphan.ojai"));
    Path manifest = Files.createDirectory(folder.resolve("manifest")).resolve("files-orphan.json");
    Files.createFile(manifest);
    pass(Duration.ofDays(9));
    table.upsert(List.of(doc("b", 2)));
    Path committing = Files.createFile(folder.resolve("bucket-0/data-committing.ojai"));
    pass(Duration.ofDays(9));

    table.upsert(List.of(doc("c", 3)));

    assertThat(orphan).doesNotExist();
    assertThat(manifest).doesNotExist();
    assertThat(committing).exists();
    assertThat(table.readAll()).containsExactly(doc("a", 1), doc("b", 2), doc("c", 3));
  }

  @Test
  void restoredDocumentsOutliveTheirSnapshot() throws IOException {
    overwrite(1);
    overwrite(2);
    table.table().restore(1);
    pass(Duration.ofDays(8));

    table.upsert(List.of(doc("b", 3)));

    assertThat(list("bucket-0")).hasSize(2);
    assertThat(table.readAll()).containsExactly(doc("a", 1), doc("b", 3));
  }

  @Test
  void aDeletionOutlastsCompactionsThatLeaveItsDocument() throws IOException {
    Documents frugal = open("100k");
    frugal.upsert(
        new Random(Long.getLong("test.seed", 0) + 1)
            .ints(30_000)
            .mapToObj(n -> doc("k" + n, n))
            .toList());
    Map<String, Object> gone = table.readAll().get(0);
    WriteId removal = frugal.begin();
    frugal
        .table()
        .commit(removal, List.of(frugal.delete(removal, List.of(gone))), CommitMode.UPSERT);

    for (int i = 0; i < 3; i++) {
      frugal.upsert(List.of(doc("z", i)));
    }

    assertThat(liveFiles()).isEqualTo(2);
    assertThat(table.readAll().get(0)).isNotEqualTo(gone);
  }

  private Documents open(String budget) throws IOException {
    Configuration conf = new Configuration();
    conf.set("ojai.compaction.budget", budget);
    return new Documents(Stores.open(root.toString(), conf).open(PATH).orElseThrow(), FIELDS);
  }

  private void overwrite(int n) throws IOException {
    table.write(CommitMode.OVERWRITE, List.of(doc("a", n)));
  }

  private int liveFiles() throws IOException {
    return LocalTables.dataFilesIn(root).size();
  }

  private List<Path> list(String name) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(name))) {
      return files.toList();
    }
  }

  private void pass(Duration time) throws IOException {
    LocalTables.pass(root, time);
  }

  private static Map<String, Object> doc(String id, int n) {
    return map("_id", id, "n", n);
  }
}
