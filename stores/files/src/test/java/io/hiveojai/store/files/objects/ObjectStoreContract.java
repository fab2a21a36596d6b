package io.hiveojai.store.files.objects;

import static io.hiveojai.store.files.Interrupted.doc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.Documents;
import io.hiveojai.store.HistoryContract;
import io.hiveojai.store.TableDraft;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.files.LocalTables;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** What every object store must do, besides what every store with history does. */
abstract class ObjectStoreContract extends HistoryContract {
  private static final TablePath TABLE = TablePath.parse("/t");

  /** The paths of all objects in the store. */
  abstract List<String> objectsIn(DocumentStore store) throws IOException;

  @Override
  protected int seeds() {
    return 2;
  }

  @Test
  void ofManyRacingCreatesOneWinsAndADropLeavesNoTable() throws Exception {
    DocumentStore store = newEmptyStore();
    ExecutorService threads = Executors.newFixedThreadPool(4);
    Callable<Optional<DocumentTable>> create =
        () -> store.create(TABLE, IdType.STRING, Map.of(), TableOptions.DEFAULT);
    for (int round = 0; round < 5; round++) {
      List<UUID> winners = new ArrayList<>();
      for (Future<Optional<DocumentTable>> made :
          threads.invokeAll(List.of(create, create, create, create))) {
        made.get().ifPresent(table -> winners.add(table.uuid()));
      }

      assertThat(winners).containsExactly(store.open(TABLE).orElseThrow().uuid());
      store.drop(TABLE, winners.get(0));
    }
    threads.shutdown();
    store.drop(TABLE, create.call().orElseThrow().uuid());
    // A veto that comes after its claim has ended stays for a day.
    assertThat(objectsIn(store)).allMatch(name -> name.contains("@current/"));
    assertThat(store.open(TABLE)).isEmpty();
  }

  @Test
  void aDraftBecomesATableWithItsFilesWhereTheyAre() throws IOException {
    DocumentStore store = newEmptyStore();
    UUID uuid = UUID.randomUUID();
    List<StagedPart> parts =
        List.of(stageIn(draft(store, uuid), "a"), stageIn(draft(store, uuid), "b"));
    List<String> staged = dataFilesIn(store);
    assertThat(store.open(TABLE)).isEmpty();
    assertThat(store.list()).isEmpty();

    Documents table = new Documents(draft(store, uuid).create().orElseThrow(), Map.of());
    table.table().commit(table.begin(), parts, CommitMode.OVERWRITE);

    assertThat(table.readAll()).containsExactly(doc("a", 1), doc("b", 1));
    assertThat(dataFilesIn(store)).hasSize(2).isEqualTo(staged);
    assertThat(objectsIn(store)).noneMatch(name -> name.contains("@drafts"));
  }

  @Test
  void manyTasksCanStageInOneDraftAtOnce() throws Exception {
    DocumentStore store = newEmptyStore();
    UUID uuid = UUID.randomUUID();
    ExecutorService threads = Executors.newFixedThreadPool(8);
    Callable<StagedPart> task = () -> stageIn(draft(store, uuid), "a");
    for (Future<StagedPart> part : threads.invokeAll(Collections.nCopies(8, task))) {
      part.get();
    }
    threads.shutdown();

    assertThat(dataFilesIn(store)).hasSize(8);
  }

  @Test
  void aDraftWhosePathIsTakenIsDeleted() throws IOException {
    DocumentStore store = newEmptyStore();
    TableDraft draft = draft(store, UUID.randomUUID());
    stageIn(draft, "a");
    Documents other = newTable(store, TableOptions.DEFAULT);

    assertThat(draft.create()).isEmpty();
    assertThat(dataFilesIn(store)).isEmpty();
    assertThat(store.open(TABLE).orElseThrow().uuid()).isEqualTo(other.table().uuid());
  }

  @Test
  void aDiscardDeletesOnlyTheFilesOfAWriteThatWasNotCommitted() throws IOException {
    DocumentStore store = newEmptyStore();
    Documents table = newTable(store, TableOptions.DEFAULT.withIndexes(List.of(List.of("n"))));
    WriteId committed = table.begin();
    WriteId failed = table.begin();
    table
        .table()
        .commit(
            committed, List.of(table.stage(committed, List.of(doc("a", 1)))), CommitMode.UPSERT);
    List<String> before = objectsIn(store);
    table.stage(failed, List.of(doc("b", 1)));

    table.table().discard(committed);
    table.table().discard(failed);

    assertThat(objectsIn(store)).isEqualTo(before);
    assertThat(table.readAll()).containsExactly(doc("a", 1));
  }

  @Test
  void aRestoreWritesNoDataFileAndItsFilesOutliveTheirFirstVersions() throws Exception {
    DocumentStore store = newEmptyStore();
    Documents table = newTable(store, TableOptions.DEFAULT);
    table.upsert(List.of(doc("a", 1), doc("b", 1)));
    table.upsert(List.of(doc("b", 2)));
    List<String> restored = dataFilesIn(store);
    table.write(CommitMode.OVERWRITE, List.of(doc("c", 3)));
    Thread.sleep(2500);
    table.write(CommitMode.OVERWRITE, List.of(doc("d", 4)));
    List<String> before = dataFilesIn(store);

    table.table().restore(2);
    assertThat(dataFilesIn(store)).isEqualTo(before);

    // This expires the restored version, and keeps some that lack its files.
    table.table().retain(Duration.ofSeconds(2));
    table.upsert(List.of());
    assertThatThrownBy(() -> table.table().restore(2)).hasMessageContaining("keeps no version 2");
    assertThat(dataFilesIn(store)).containsAll(restored);

    table.table().retain(Duration.ofMillis(1));
    table.upsert(List.of());
    assertThat(dataFilesIn(store)).isEqualTo(restored);
    assertThat(objectsIn(store)).noneMatch(name -> name.contains("restored/"));
    assertThat(table.readAll()).containsExactly(doc("a", 1), doc("b", 2));
  }

  @Test
  void anyMixOfWritesCompactionsAndRestoresKeepsEveryVersion() throws IOException {
    long seed = Long.getLong("test.seed", 1);
    Random random = new Random(seed);
    Documents table = newTable(newEmptyStore(), TableOptions.DEFAULT);
    Map<Long, Map<String, Map<String, Object>>> versions = new TreeMap<>(Map.of(0L, Map.of()));
    Map<String, Map<String, Object>> expected = new TreeMap<>();
    for (int step = 0; step < 30; step++) {
      int number = step;
      List<Map<String, Object>> some =
          random
              .ints(1 + random.nextInt(150), 0, 200)
              .distinct()
              .mapToObj(id -> doc("k" + id, number))
              .toList();
      switch (random.nextInt(6)) {
        case 0 -> LocalTables.compact(table);
        case 1 -> {
          LocalTables.delete(table, some);
          some.forEach(document -> expected.remove(document.get("_id")));
        }
        case 2, 3 -> {
          long version = List.copyOf(versions.keySet()).get(random.nextInt(versions.size()));
          table.table().restore(version);
          expected.clear();
          expected.putAll(versions.get(version));
        }
        default -> {
          table.upsert(some);
          some.forEach(document -> expected.put((String) document.get("_id"), document));
        }
      }
      versions.put(table.table().version(), new TreeMap<>(expected));

      assertThat(table.readAll())
          .as("seed %d, step %d", seed, step)
          .containsExactlyElementsOf(expected.values());
    }
  }

  private List<String> dataFilesIn(DocumentStore store) throws IOException {
    return objectsIn(store).stream().filter(name -> name.contains("/data-")).toList();
  }

  private static Documents newTable(DocumentStore store, TableOptions options) throws IOException {
    return new Documents(
        store.create(TABLE, IdType.STRING, Map.of(), options).orElseThrow(), Map.of());
  }

  static TableDraft draft(DocumentStore store, UUID uuid) throws IOException {
    return store.draft(TABLE, uuid, IdType.STRING, Map.of(), TableOptions.DEFAULT).orElseThrow();
  }

  static StagedPart stageIn(TableDraft draft, String id) throws IOException {
    return new Documents(draft.openForStaging(), Map.of())
        .stage(new WriteId(new UUID(0, 0), 0), List.of(doc(id, 1)));
  }
}
