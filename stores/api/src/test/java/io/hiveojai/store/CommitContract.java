package io.hiveojai.store;

import static io.hiveojai.document.Trees.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.write.Editor;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.ojai.Value.Type;

/** The part of {@link StoreContract} on what commits do, alone and among others. */
public abstract class CommitContract {
  protected static final TablePath PATH = TablePath.parse("/apps/users");
  protected static final Map<String, Shape> FIELDS = Map.of("n", Shape.of(Type.INT));

  protected DocumentStore store;

  protected abstract DocumentStore newEmptyStore() throws IOException;

  /** How many random cases a property test tries. */
  protected abstract int seeds();

  /** Has the store rewrite its files. Returns the parts to commit for that, if any. */
  protected abstract List<StagedPart> compact(Documents table, WriteId write, long splitBytes)
      throws IOException;

  @BeforeEach
  void openStore() throws IOException {
    store = newEmptyStore();
  }

  protected Documents create(TablePath path) throws IOException {
    return new Documents(
        store.create(path, IdType.STRING, FIELDS, TableOptions.DEFAULT).orElseThrow(), FIELDS);
  }

  protected static Map<String, Object> doc(String id, Object n) {
    return map("_id", id, "n", n);
  }

  @Test
  void onlyAnUnwrittenTableIsDroppedOnThatCondition() throws IOException {
    Documents unused = create(PATH);
    WriteId late = unused.begin();
    List<StagedPart> parts = List.of(unused.stage(late, List.of(doc("a", 1))));
    unused.table().dropIfUnwritten();
    assertThat(store.list()).hasSize(unused.table().hasOtherWriters() ? 1 : 0);

    store.drop(PATH, unused.table().uuid());
    Documents used = create(PATH);
    assertThatThrownBy(() -> unused.table().commit(late, parts, CommitMode.UPSERT))
        .hasMessageContaining("dropped");
    unused.table().dropIfUnwritten();
    used.upsert(List.of(doc("b", 2)));
    used.table().dropIfUnwritten();
    assertThat(used.readAll()).containsExactly(doc("b", 2));
  }

  @Test
  void overlappingWritesTakeEffectInTheOrderOfTheirCommitsWhateverIsCompacted() throws IOException {
    record Pending(WriteId id, List<StagedPart> parts, List<Map<String, Object>> documents) {}
    Random random = new Random(Long.getLong("test.seed", 0) + 7);
    Documents table = create(PATH);
    Map<Object, Map<String, Object>> model = new TreeMap<>();
    List<Pending> pending = new ArrayList<>();
    for (int step = 0; step < 40 + seeds(); step++) {
      Pending write = new Pending(table.begin(), new ArrayList<>(), new ArrayList<>());
      boolean compacts = random.nextInt(6) == 0;
      if (compacts) {
        write.parts().addAll(compact(table, write.id(), 2000));
      }
      for (int part = compacts ? 0 : random.nextInt(4); part > 0; part--) {
        List<Map<String, Object>> documents =
            random.ints(6, 0, 30).mapToObj(id -> doc("k" + id, random.nextInt())).toList();
        boolean deletes = random.nextInt(3) == 0;
        write
            .parts()
            .add(
                deletes ? table.delete(write.id(), documents) : table.stage(write.id(), documents));
        documents.forEach(
            document ->
                write.documents().add(deletes ? map("_id", document.get("_id")) : document));
      }
      pending.add(write);
      while (!pending.isEmpty() && random.nextInt(3) > 0) {
        Pending next = pending.remove(random.nextInt(pending.size()));
        boolean onlyCompacts = next.documents().isEmpty() && !next.parts().isEmpty();
        boolean overwrite = !onlyCompacts && random.nextInt(15) == 0;
        table
            .table()
            .commit(next.id(), next.parts(), overwrite ? CommitMode.OVERWRITE : CommitMode.UPSERT);
        if (overwrite) {
          model.clear();
        }
        next.documents().forEach(document -> model.put(document.get("_id"), document));
        model.values().removeIf(document -> !document.containsKey("n"));
        assertThat(table.readAll()).as("step " + step).isEqualTo(List.copyOf(model.values()));
      }
    }
  }

  @Test
  void anEditSeesTheDocumentOfItsBaseVersion() throws IOException {
    Documents table = create(PATH);
    table.upsert(List.of(doc("a", 1), doc("b", "overflow"), doc("c", 3), doc("d", 4)));
    WriteId removal = table.begin();
    table
        .table()
        .commit(removal, List.of(table.delete(removal, List.of(doc("c", 0)))), CommitMode.UPSERT);
    WriteId write = table.begin();
    Editor keepsWhatIsThere = (id, stored, given) -> stored == null ? given : stored;

    StagedPart part =
        Documents.stage(
            table.table().stageEdits(write, FIELDS, keepsWhatIsThere),
            List.of(doc("e", 0), doc("b", 0), doc("c", 0), doc("a", 0)));
    table.table().commit(write.havingRead(), List.of(part), CommitMode.UPSERT);

    assertThat(table.readAll())
        .containsExactly(doc("a", 1), doc("b", "overflow"), doc("c", 0), doc("d", 4), doc("e", 0));
  }

  @Test
  void aWriteThatReadFailsOnlyIfAnotherWroteItsDocuments() throws IOException {
    Documents table = create(PATH);
    table.upsert(List.of(doc("a", 1), doc("m", 1), doc("x", 1), doc("z", 1)));
    Map<String, WriteId> writes =
        Map.of("a", table.begin(), "m", table.begin(), "x", table.begin(), "z", table.begin());
    Map<String, List<StagedPart>> parts = new TreeMap<>();
    for (String id : writes.keySet()) {
      parts.put(id, List.of(table.stage(writes.get(id), List.of(doc(id, 9)))));
    }
    for (int i = 2; i < 7; i++) {
      table.upsert(List.of(doc("a", i), doc("y", i)));
    }
    WriteId removal = table.begin();
    table
        .table()
        .commit(removal, List.of(table.delete(removal, List.of(doc("z", 0)))), CommitMode.UPSERT);

    table.table().commit(writes.get("m").havingRead(), parts.get("m"), CommitMode.UPSERT);
    for (String id : List.of("a", "z")) {
      assertThatThrownBy(
              () ->
                  table
                      .table()
                      .commit(writes.get(id).havingRead(), parts.get(id), CommitMode.UPSERT))
          .hasMessageContainingAll("changed the document \"" + id + "\"", "run it again");
    }
    assertThatThrownBy(
            () ->
                table
                    .table()
                    .commit(writes.get("x").havingRead(), parts.get("x"), CommitMode.OVERWRITE))
        .hasMessageContaining("run it again");
    assertThat(table.readAll()).containsExactly(doc("a", 6), doc("m", 9), doc("x", 1), doc("y", 6));
  }

  @Test
  void committingAgainChangesNothing() throws IOException {
    Documents table = create(PATH);
    WriteId write = table.begin();
    List<StagedPart> parts = List.of(table.stage(write, List.of(doc("a", 1))));
    table.table().commit(write, parts, CommitMode.OVERWRITE);
    table.upsert(List.of(doc("a", 2), doc("b", 2)));

    table.table().commit(write, parts, CommitMode.OVERWRITE);
    table.table().commit(write, List.of(), CommitMode.OVERWRITE);

    assertThat(table.readAll()).containsExactly(doc("a", 2), doc("b", 2));
  }

  @Test
  void onlyCommittedPartsAreVisible() throws IOException {
    Documents table = create(PATH);
    WriteId write = table.begin();
    WriteId abandoned = table.begin();
    StagedPart kept = table.stage(write, List.of(doc("kept", 1)));
    table.stage(write, List.of(doc("failed attempt", 2)));
    table.stage(abandoned, List.of(doc("abandoned", 3)));
    assertThat(table.readAll()).isEmpty();

    table.table().discard(abandoned);
    table.table().commit(write, List.of(kept), CommitMode.UPSERT);

    assertThat(table.readAll()).containsExactly(doc("kept", 1));
  }
}
