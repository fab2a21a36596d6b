package io.hiveojai.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.hiveojai.document.RandomDocuments;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.driver.tree.OjaiValues;
import io.hiveojai.driver.tree.ValueTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.ojai.Document;
import org.ojai.store.Connection;
import org.ojai.store.DocumentStore;
import org.ojai.store.DriverManager;
import org.ojai.store.Query;
import org.ojai.store.QueryCondition;
import org.ojai.store.exceptions.DocumentExistsException;
import org.ojai.store.exceptions.DocumentNotFoundException;
import org.ojai.store.exceptions.FailedOp;
import org.ojai.store.exceptions.MultiOpException;
import org.ojai.store.exceptions.StoreException;
import org.ojai.store.exceptions.StoreExistsException;
import org.ojai.store.exceptions.StoreNotFoundException;

class HiveOjaiStoreTest extends OnStore {
  @Test
  void storesAreCreatedOpenedAndDeleted() {
    assertThatThrownBy(() -> connection.createStore("/t")).isInstanceOf(StoreExistsException.class);
    assertThatThrownBy(() -> connection.getStore("/u")).isInstanceOf(StoreNotFoundException.class);
    assertThat(connection.storeExists("/t")).isTrue();
    assertThat(store.isReadOnly()).isFalse();

    assertThat(connection.deleteStore("/t")).isTrue();

    assertThat(connection.deleteStore("/t")).isFalse();
    assertThatThrownBy(() -> store.insert(doc("{'_id':'a'}")))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("dropped");
  }

  @Test
  void eachKindOfWriteChecksWhatItPromises() {
    store.insert("a", doc("{'n':1}"));
    store.insertOrReplace(doc("{'key':'b','n':2}"), "key");
    store.replace(doc("{'_id':'a','m':3}"));
    store.delete("nobody");

    assertThatThrownBy(() -> store.insert(doc("{'_id':'a'}")))
        .isInstanceOf(DocumentExistsException.class)
        .hasMessageContaining("\"a\" of /t");
    assertThatThrownBy(() -> store.replace("c", doc("{}")))
        .isInstanceOf(DocumentNotFoundException.class);
    assertThatThrownBy(() -> store.insert("c", doc("{'_id':'d'}")))
        .hasMessageContaining("another _id");
    assertThatThrownBy(() -> store.insert(doc("{'n':1}"))).hasMessageContaining("it has no _id");
    assertThatThrownBy(() -> store.insert(doc("{'_id':'c','k':'d'}"), "k"))
        .hasMessageContaining("an _id beside");
    assertThatThrownBy(() -> store.insert(doc("{'_id':7}")))
        .hasMessageContaining("id of type LONG");
    assertThatThrownBy(() -> store.insert("", doc("{}"))).hasMessageContaining("1 to 32000 bytes");
    assertDocument(store.findById("a"), "{'_id':'a','m':3}");
    assertDocument(store.findById("b"), "{'_id':'b','key':'b','n':2}");
    store.delete(doc("{'_id':'a'}"));
    assertThat((Object) store.findById("a")).isNull();
  }

  @Test
  void binaryIdsNeedATableOfTheirOwnKind() {
    DocumentStore binary = connection.createStore("/b", doc("{'ojai.id.type':'binary'}"));
    Document document = doc("{'_id':{'$binary':'AP8='},'n':1}");

    binary.insert(document);

    assertThat((Object) binary.findById(document.getId())).isEqualTo(document);
    assertThatThrownBy(() -> store.insert(document)).hasMessageContaining("has STRING ids");
  }

  @Test
  void aStreamWritesWhatItCanAndListsTheRest() {
    put("{'_id':'b'}");

    MultiOpException failure =
        (MultiOpException)
            catchThrowable(
                () ->
                    store.insert(
                        streamOf(
                            List.of(
                                doc("{'_id':'a'}"),
                                doc("{'_id':'b','n':1}"),
                                doc("{}"),
                                doc("{'_id':'c'}")))));

    assertThat((Iterable<FailedOp>) failure)
        .extracting(failed -> failed.getDocument().size())
        .containsExactly(2, 0);
    assertThat(all(store.find())).extracting(Document::getIdString).containsExactly("a", "b");
  }

  @Test
  void bufferedWritesWaitForAFlushOrARead() {
    DocumentStore buffered =
        connection.getStore(
            "/t", connection.newDocument().set("ojai.mapr.documentstore.buffer-writes", true));
    buffered.insert(doc("{'_id':'a','n':1}"));
    buffered.increment("a", "n", 1);
    buffered.insert(doc("{'_id':'a'}"));
    assertThat((Object) store.findById("a")).isNull();

    assertThatThrownBy(buffered::flush)
        .isInstanceOf(MultiOpException.class)
        .hasCauseInstanceOf(DocumentExistsException.class);
    assertDocument(store.findById("a"), "{'_id':'a','n':2}");

    buffered.delete("a");
    assertThat((Object) buffered.findById("a")).isNull();
    buffered.insert(doc("{'_id':'last'}"));
    connection.close();
    assertThat((Object) store.findById("last")).isNotNull();
  }

  @Test
  void conditionalWritesActOnlyOnADocumentThatMatches() {
    put("{'_id':'a','n':1}");
    QueryCondition one = connection.newCondition().is("n", QueryCondition.Op.EQUAL, 1).build();
    QueryCondition absent = connection.newCondition().notExists("n").build();

    assertThat(store.checkAndUpdate("b", absent, connection.newMutation().set("n", 1))).isFalse();
    assertThat(store.checkAndDelete("a", absent)).isFalse();
    assertThat(store.checkAndReplace("a", one, doc("{'n':1,'m':0}"))).isTrue();
    assertThat(store.checkAndUpdate("a", one, connection.newMutation().delete("n"))).isTrue();
    assertDocument(store.findById("a"), "{'_id':'a','m':0}");
    assertThat(store.checkAndDelete("a", absent)).isTrue();
    assertThat(all(store.find())).isEmpty();
  }

  @Test
  void incrementsAndConditionsAreAtomicAcrossProcesses() throws Exception {
    put("{'_id':'counter','n':0}");
    Process other =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-cp",
                System.getProperty("java.class.path"),
                Counter.class.getName(),
                url())
            .redirectErrorStream(true)
            .start();
    assertThat(other.inputReader().readLine()).isEqualTo("ready");

    Counter.main(new String[] {url()});

    assertThat(other.waitFor()).isZero();
    assertThat(store.findById("counter").getLong("n")).isEqualTo(4 * Counter.ROUNDS);
  }

  @Test
  void anyDocumentComesBackUnchanged() {
    for (int seed = 0; seed < 8; seed++) {
      RandomDocuments random = new RandomDocuments(seed);
      Map<String, Shape> fields = random.fields();
      List<Document> documents = new ArrayList<>();
      for (int i = 0; i < 150; i++) {
        byte[] encoded = io.hiveojai.document.Trees.encode(random.document(fields)).toArray();
        documents.add(OjaiValues.toDocument(ValueTrees.decode(encoded)).setId("k" + (1000 + i)));
      }
      DocumentStore table = connection.createStore("/random" + seed);

      table.insert(streamOf(documents));

      assertThat(all(table.find()).stream().map(OjaiValues::toTree))
          .as("seed " + seed)
          .containsExactlyElementsOf(documents.stream().map(OjaiValues::toTree).toList());
    }
  }

  @Test
  void writesCanBeTracked() {
    assertThatThrownBy(store::endTrackingWrites).isInstanceOf(IllegalStateException.class);
    store.beginTrackingWrites();
    assertThatThrownBy(store::beginTrackingWrites).isInstanceOf(IllegalStateException.class);
    put("{'_id':'a'}");

    Query query = connection.newQuery().waitForTrackedWrites(store.endTrackingWrites()).build();

    assertThat(all(store.find(query))).hasSize(1);
    assertThatThrownBy(() -> store.beginTrackingWrites("?"))
        .isInstanceOf(IllegalArgumentException.class);
  }

  /** Adds one twice in each round: by an increment, and by compare and set. */
  static final class Counter {
    static final int ROUNDS = 20;

    private Counter() {}

    public static void main(String[] args) {
      Connection connection = DriverManager.getConnection(args[0]);
      DocumentStore store = connection.getStore("/t");
      store.findById("counter");
      System.out.println("ready");
      for (int round = 0; round < ROUNDS; round++) {
        store.increment("counter", "n", 1);
        for (boolean done = false; !done; ) {
          long seen = store.findById("counter").getLong("n");
          QueryCondition unchanged =
              connection.newCondition().is("n", QueryCondition.Op.EQUAL, seen).build();
          done =
              store.checkAndUpdate(
                  "counter", unchanged, connection.newMutation().set("n", seen + 1));
        }
      }
    }
  }
}
