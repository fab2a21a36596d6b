package io.hiveojai.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a store that keeps versions, columns and buckets must do besides. */
public abstract class HistoryContract extends StoreContract implements IndexContract {
  @Override
  public DocumentStore store() {
    return store;
  }

  @Override
  protected List<StagedPart> compact(Documents table, WriteId write, long splitBytes)
      throws IOException {
    return table.compact(write, splitBytes);
  }

  @Test
  void aNewTableHasItsFieldsAndNoSplits() throws IOException {
    create(PATH);
    DocumentTable table = store.open(PATH).orElseThrow();

    assertThat(table.fields()).isEqualTo(FIELDS);
    assertThat(table.planSplits(table.version(), Filter.ALL, Long.MAX_VALUE)).isEmpty();
  }

  @Test
  void aDroppedTableStagesNothing() throws IOException {
    Documents old = create(PATH);
    WriteId write = old.begin();
    store.drop(PATH, old.table().uuid());

    assertThatThrownBy(() -> old.stage(write, List.of(doc("late", 3))))
        .hasMessageContaining("dropped");
  }

  @Test
  void aKeptVersionCanBeFoundAndRestored() throws IOException {
    Documents table = create(PATH);
    table.upsert(List.of(doc("a", 1), doc("b", 1)));
    table.upsert(List.of(doc("a", "two")));
    long good = table.table().version();
    table.write(CommitMode.OVERWRITE, List.of(doc("c", 3)));
    List<Version> history = table.table().history(2);

    table.table().restore(table.table().versionAt(history.get(1).time()));

    assertThat(history)
        .extracting(Version::cause)
        .containsExactly(Version.Cause.OVERWRITE, Version.Cause.WRITE);
    assertThat(history.get(1).number()).isEqualTo(good);
    assertThat(table.readAll()).containsExactly(doc("a", "two"), doc("b", 1));
    assertThatThrownBy(() -> table.table().versionAt(Instant.EPOCH))
        .hasMessageContaining("keeps no version as of 1970");
    assertThatThrownBy(() -> table.table().restore(99)).hasMessageContaining("keeps no version 99");
  }

  @Test
  void aVersionKeepsItsContents() throws IOException {
    Documents table = create(PATH);
    table.upsert(List.of(doc("a", 1)));
    long version = table.table().version();

    table.table().commit(table.begin(), List.of(), CommitMode.OVERWRITE);

    assertThat(table.readAll()).isEmpty();
    assertThat(table.read(version, Filter.ALL, Projection.ALL)).containsExactly(doc("a", 1));
  }

  @Test
  void anOrderedReaderMergesTheBuckets() throws IOException {
    DocumentTable table =
        store
            .create(PATH, IdType.STRING, FIELDS, new TableOptions(3, Duration.ofDays(1)))
            .orElseThrow();
    List<String> ids = IntStream.range(100, 200).mapToObj(i -> "k" + i).toList();
    new Documents(table, FIELDS).upsert(ids.stream().map(id -> doc(id, 1)).toList());

    List<String> read = new ArrayList<>();
    try (OrderedReader reader =
        new OrderedReader(table, table.version(), Filter.ALL, Projection.ALL)) {
      while (reader.next()) {
        read.add(new String(reader.id(), UTF_8));
      }
    }

    assertThat(read).isEqualTo(ids);
  }

  @Test
  void aSummaryCountsEachDocumentOnce() throws IOException {
    Documents table = create(PATH);
    assertThat(TableSummary.linesOf(table.table()))
        .containsEntry("documents", "0")
        .containsEntry("files", "0");
    table.upsert(List.of(doc("a", 1), doc("b", 1), doc("c", 1)));
    table.upsert(List.of(doc("a", 2), doc("d", 2)));
    WriteId deletion = table.begin();
    table
        .table()
        .commit(deletion, List.of(table.delete(deletion, List.of(doc("b", 0)))), CommitMode.UPSERT);
    TableSummary.Files written = (TableSummary.Files) table.table().describe();
    int versions = table.table().history(Integer.MAX_VALUE).size();

    WriteId compaction = table.begin();
    table.table().commit(compaction, table.compact(compaction, Long.MAX_VALUE), CommitMode.UPSERT);
    TableSummary.Files compacted = (TableSummary.Files) table.table().describe();

    assertThat(written.documents()).isEqualTo(3);
    assertThat(written.versions()).isEqualTo(versions);
    assertThat(compacted.documents()).isEqualTo(3);
    assertThat(compacted.replacedRows()).isZero();
    assertThat(compacted.files()).isOne();
    assertThat(compacted.bytes()).isPositive();
    assertThat(compacted.compactionWouldHelp()).isFalse();
  }
}
