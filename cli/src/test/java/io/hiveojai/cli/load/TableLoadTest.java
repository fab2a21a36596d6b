package io.hiveojai.cli.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.cli.input.BadRecordHandler;
import io.hiveojai.cli.reader.FileReading;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.binary.DocumentEncoder;
import io.hiveojai.mapping.table.IndexPaths;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.provider.Stores;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableLoadTest extends FileReading {
  private static final TablePath PATH = TablePath.parse("/t");

  @TempDir Path folder;

  private DocumentStore store;

  @BeforeEach
  void openStore() throws IOException {
    store = Stores.open("file:" + folder, CONF);
  }

  @Test
  void aFailedImportLeavesNoTable() throws Exception {
    TableLoad small = new TableLoad(store, PATH);
    fill(small, 30_000, 1);
    assertThat(store.list()).isEmpty();

    TableLoad large = loadThatHasCreatedTheTable();
    assertThat(large.abandon()).isEqualTo(TableLoad.State.ABANDONED);
    assertThat(store.list()).isEmpty();
  }

  @Test
  void aFailedImportLeavesItsTableToAnotherThatHasWrittenIt() throws Exception {
    TableLoad failing = loadThatHasCreatedTheTable();
    TableLoad other = new TableLoad(store, PATH);
    fill(other, 3, 1);
    fill(other, 2, 1);

    assertThat(other.commit()).isEqualTo(3);
    failing.abandon();

    assertThat(other.records()).isEqualTo(5);
    assertThat(store.open(PATH).orElseThrow().version()).isEqualTo(1);
  }

  @Test
  void aDocumentThatTheStoreCannotHoldIsABadRecord() throws Exception {
    Configuration conf = new Configuration(CONF);
    conf.set(DocumentStore.SCRATCH, "file:" + folder + "/scratch");
    TableLoad load = new TableLoad(Stores.open("ojai:hive-ojai:file:" + folder, conf), PATH);
    load.checkEachDocument();

    newReader()
        .read(
            input(
                "f",
                "_id,at\na,2024-03-09 08:00:00.000001\nb,2024-03-09 08:00:00\n".getBytes(UTF_8)),
            load,
            (file, line, cause, record) -> rejected.add(line + ": " + cause));

    assertThat(load.commit()).isEqualTo(1);
    assertThat(rejected).singleElement().asString().startsWith("2: ").contains("millisecond");
  }

  @Test
  void anIndexIsSpelledAsInTheRecordsAndListedOnce() throws Exception {
    assertThat(importIndexed("EMAIL,home.ZIP", "{'_id':'a','email':'x','Home':{'zip':1}}"))
        .isEmpty();
    assertThat(importIndexed("Email,N", "{'_id':'b','Email':'y','n':1}")).isEmpty();

    assertThat(IndexPaths.spell(store.open(PATH).orElseThrow().options().indexes()))
        .isEqualTo("email,Home.zip,n");
  }

  @Test
  void aPathWithoutAValueToIndexGetsANote() throws Exception {
    String record = "{'_id':'a','email':'x','n':null,'tags':[{'k':1}],'home':{'zip':1}}";

    assertThat(importIndexed("email,emial,email.x,n,tags,tags.k,home", record))
        .map(note -> note.replace(" finds none of the first records", "").split("[,.] ", -1)[0])
        .containsExactly(
            "The index on emial: none has a value there",
            "The index on email.x: none has a value there",
            "The index on n: none has a value there",
            "The index on tags: it leads into an array",
            "The index on tags.k: it leads into an array",
            "The index on home: it is an object");
  }

  @Test
  void theFieldThatBecomesTheIdGetsNoIndex() throws Exception {
    TableLoad load = new TableLoad(store, PATH);

    assertThatThrownBy(() -> load.index(IndexPaths.parse("n,User_Id"), "user_id", note -> {}))
        .hasMessage(
            "Cannot index User_Id: user_id becomes the id, which needs no index. Leave it out of"
                + " --indexes.");
  }

  @Test
  void idsAreCountedExactlyBeyondMemory() throws IOException {
    long seed = Long.getLong("test.seed", 14);
    Random random = new Random(seed);
    Set<Integer> distinct = new HashSet<>();
    try (DistinctIdCounter ids = new DistinctIdCounter(256)) {
      for (int i = 0; i < 12_000; i++) {
        int key = random.nextInt(10_000);
        distinct.add(key);
        ids.add(idOf(key));
      }
      assertThat(ids.count()).as("seed %s", seed).isEqualTo(distinct.size());
    }
  }

  /** Returns the notes. */
  private List<String> importIndexed(String paths, String record) throws Exception {
    List<String> notes = new ArrayList<>();
    TableLoad load = new TableLoad(store, PATH);
    load.index(IndexPaths.parse(paths), "_id", notes::add);
    byte[] json = record.replace('\'', '"').getBytes(UTF_8);
    newReader().read(input("f.json", json), load, BadRecordHandler.FAIL);
    load.commit();
    return notes;
  }

  private TableLoad loadThatHasCreatedTheTable() throws Exception {
    TableLoad load = new TableLoad(store, PATH);
    fill(load, 64, 1 << 20);
    assertThat(store.list()).containsExactly(PATH);
    return load;
  }

  private static void fill(TableLoad load, int documents, int bytes) throws Exception {
    DocumentEncoder encoder = new DocumentEncoder();
    encoder.field("v").putBinary(new byte[bytes], 0, bytes);
    for (int i = 0; i < documents; i++) {
      load.accept(IdType.STRING, idOf(i), encoder.encoded());
    }
  }

  private static ByteBuilder idOf(int number) {
    return ByteBuilder.of(Integer.toString(number).getBytes(UTF_8));
  }
}
