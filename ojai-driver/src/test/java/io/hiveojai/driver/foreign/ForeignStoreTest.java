package io.hiveojai.driver.foreign;

import static io.hiveojai.driver.tree.ValueTrees.decode;
import static io.hiveojai.driver.tree.ValueTrees.encode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.Trees;
import io.hiveojai.driver.OnStore;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.Documents;
import io.hiveojai.store.LimitedStore;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.TableSummary;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.commit.ConflictException;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.provider.Stores;
import io.hiveojai.store.write.Editor;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Our own driver, used as any other OJAI driver would be. {@link #store} is another program. */
class ForeignStoreTest extends OnStore {
  private static final String ORIGINAL =
      "{'_id':'a','v':1,'Seen':{'k':[1,null]},'list':[2.5],'none':null,'gone':1,'a.b':0,'other':0}";

  private Documents table;
  private WriteId write;

  @BeforeEach
  void openAsForeign() throws IOException {
    put(ORIGINAL);
    Configuration conf = new Configuration();
    conf.set(DocumentStore.SCRATCH, "file:" + folder.resolve("scratch"));
    table =
        new Documents(Stores.open(url(), conf).open(TablePath.parse("/t")).orElseThrow(), Map.of());
    write = table.begin().havingRead();
  }

  /** Merges the given fields into a document and removes its field "gone". */
  private static Editor reading(String... fields) {
    return new Editor() {
      @Override
      public ByteBuilder edit(byte[] id, @Nullable ByteBuilder stored, ByteBuilder given) {
        Map<String, Object> document = decode(stored == null ? new byte[0] : stored.toArray());
        document.putAll(decode(given.toArray()));
        document.remove("gone");
        return ByteBuilder.of(encode(document));
      }

      @Override
      public List<List<String>> dependencies() {
        return Stream.of(fields).map(List::of).toList();
      }
    };
  }

  private StagedPart edit(String id, Editor editor) throws IOException {
    return Documents.stage(
        table.table().stageEdits(write, Map.of(), editor), List.of(Map.of("_id", id, "v", 2L)));
  }

  private void commit(StagedPart... parts) throws IOException {
    table.table().commit(write, List.of(parts), CommitMode.UPSERT);
  }

  @Test
  void indexesAreRefusedAndTheSizeIsUnknown() throws IOException {
    List<List<String>> paths = List.of(List.of("v"));
    DocumentStore foreign = Stores.open(url(), new Configuration());
    TableOptions indexed = TableOptions.DEFAULT.withIndexes(paths);

    assertThatThrownBy(() -> table.table().addIndexes(paths))
        .hasMessageContainingAll("Cannot index the document table /t", "by their ids alone");
    assertThatThrownBy(
            () -> foreign.create(TablePath.parse("/u"), IdType.STRING, Map.of(), indexed))
        .hasMessageContaining("Leave out 'ojai.indexes'");
    assertThat(connection.storeExists("/u")).isFalse();
    assertThat(TableSummary.linesOf(table.table())).containsEntry("documents", "unknown");
  }

  @Test
  void anEditKeepsAnotherProgramsChangesToOtherFields() throws IOException {
    Editor editor = reading("seen", "list", "none", "absent", "a.b");
    StagedPart check =
        Documents.stage(table.table().stageChecks(write, editor), List.of(Map.of("_id", "a")));
    StagedPart edit = edit("a", editor);
    store.increment("a", "other", 5);

    commit(edit, check, edit("new", editor));

    assertDocument(
        store.findById("a"),
        "{'_id':'a','v':2,'Seen':{'k':[1,null]},'list':[2.5],'none':null,'a.b':0,'other':5}");
    assertDocument(store.findById("new"), "{'_id':'new','v':2}");
  }

  @ParameterizedTest
  @CsvSource({"a, v", "a, Seen.n", "a, absent", "new, v"})
  void aChangeToWhatAnEditReadFailsItBeforeAnythingIsWritten(String id, String field)
      throws IOException {
    Editor editor = reading("seen", "absent");
    StagedPart[] parts = {edit("0", editor), edit("a", editor), edit("new", editor)};
    store.increment(id, field, 10L);

    assertThatThrownBy(() -> commit(parts))
        .isInstanceOf(ConflictException.class)
        .hasMessageContaining("document \"" + id + "\"");
    assertThat((Object) store.findById("0")).isNull();
  }

  @Test
  void aDeletionHoldsOnlyWhileItsConditionDoes() throws IOException {
    List<Map<String, Object>> id = List.of(Map.of("_id", "a"));
    StagedPart stale = Documents.stage(table.table().stageDeletions(write, reading("v")), id);
    store.increment("a", "v", 1);
    assertThatThrownBy(() -> commit(stale)).isInstanceOf(ConflictException.class);

    write = table.begin().havingRead();
    StagedPart fresh = Documents.stage(table.table().stageDeletions(write, reading("v")), id);
    store.increment("a", "other", 1);
    commit(fresh);

    assertThat(all(store.find())).isEmpty();
  }

  @Test
  void aChangeAfterTheFirstCheckIsNotOverwrittenEither() throws IOException {
    // A write that is not marked as having read skips the check before the commit.
    write = table.begin();
    StagedPart edit = edit("a", reading());
    store.increment("a", "v", 10);

    assertThatThrownBy(() -> commit(edit))
        .hasMessageContainingAll("document \"a\" during the commit", "may have been written");
    assertThat(store.findById("a").getLong("v")).isEqualTo(11);
  }

  @Test
  void everyRowOfAnIdIsCheckedAndTheLastCounts() throws IOException {
    List<Map<String, Object>> rows =
        List.of(Map.of("_id", "a", "v", 2L), Map.of("_id", "a", "v", 3L));
    Editor refusingTheFirst =
        (id, stored, given) -> {
          if (decode(given.toArray()).get("v").equals(2L)) {
            throw new ConflictException("stale");
          }
          return given;
        };
    assertThatThrownBy(
            () -> Documents.stage(table.table().stageChecks(write, refusingTheFirst), rows))
        .hasMessage("stale");

    commit(Documents.stage(table.table().stageEdits(write, Map.of(), reading()), rows));

    assertThat(store.findById("a").getLong("v")).isEqualTo(3);
  }

  @Test
  void aFailedLookUpOfAnEditIsReportedAsAFailedWrite() {
    connection.deleteStore("/t");

    assertThatThrownBy(() -> edit("a", reading())).hasMessageStartingWith("Cannot write");
  }

  @Test
  void aChangeThatDependsOnOtherScansIsRefused() {
    assertThatThrownBy(() -> table.table().recordScans(write, new Configuration()))
        .hasMessageContainingAll("selects from the same documents", "stage table");
  }

  @Test
  void aStoreBehindOjaiNamesTheFieldWhoseTimeIsTooFine() throws IOException {
    assertThat(problemWith(Instant.ofEpochSecond(5, 123_000_000))).isNull();
    assertThat(problemWith(Instant.ofEpochSecond(5, 123_000_001)))
        .isEqualTo("log holds a time finer than a millisecond, which OJAI cannot");
  }

  private String problemWith(Instant time) throws IOException {
    ByteBuilder fields = Trees.encode(Map.of("log", List.of(Map.of("at", time))));
    return ((LimitedStore) Stores.open(url(), new Configuration()))
        .newDocumentCheck()
        .problemWith(IdType.STRING, ByteBuilder.of(new byte[] {'a'}), fields);
  }
}
