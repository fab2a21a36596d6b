package io.hiveojai.store.files.objects;

import static io.hiveojai.store.files.Interrupted.doc;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.cloud.FakeAzure;
import io.hiveojai.cloud.FakeGcs;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.files.Interrupted;
import io.hiveojai.store.files.LocalTables;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.provider.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real connectors for Google Cloud Storage and Azure, and mounts of them, on fake servers. */
@Tag("slow")
class FakeCloudTest {
  @TempDir static Path azureFiles;
  private static FakeGcs gcs;
  private static FakeAzure azure;
  private static final Configuration CONF = new Configuration();

  private final String folder = "store" + UUID.randomUUID();

  @BeforeAll
  static void startServers() throws IOException {
    gcs = new FakeGcs();
    azure = new FakeAzure(azureFiles);
    gcs.settings().forEach(CONF::set);
    azure.settings().forEach(CONF::set);
  }

  @AfterAll
  static void stopServers() {
    gcs.close();
    azure.close();
  }

  @Nested
  @Tag("full")
  class OnGcs extends ObjectStoreContract {
    @Override
    protected DocumentStore newEmptyStore() throws IOException {
      return open(FakeGcs.BUCKET);
    }

    @Override
    List<String> objectsIn(DocumentStore store) {
      return gcs.objectsIn(folder);
    }
  }

  @Nested
  @Tag("full")
  class OnAzure extends ObjectStoreContract {
    @Override
    protected DocumentStore newEmptyStore() throws IOException {
      return open(FakeAzure.CONTAINER);
    }

    @Override
    List<String> objectsIn(DocumentStore store) throws IOException {
      return filesOnAzure();
    }
  }

  @Test
  void azureWithoutAHierarchicalNamespaceIsReadOnly() throws IOException {
    Interrupted.create(open(FakeAzure.CONTAINER), TableOptions.DEFAULT)
        .upsert(List.of(doc("a", 1)));
    Documents flat = Interrupted.open(open(FakeAzure.FLAT_CONTAINER));

    assertThat(flat.readAll()).containsExactly(doc("a", 1));
    assertThatThrownBy(() -> flat.upsert(List.of(doc("b", 1))))
        .hasMessageContaining("hierarchical namespace");
  }

  @Test
  void aStoreThatWasCopiedFromDiskTakesWritesAndCanGoBack() throws IOException {
    DocumentStore onDisk = open(azureFiles.toString());
    Interrupted.create(onDisk, TableOptions.DEFAULT).upsert(List.of(doc("a", 1)));
    Interrupted.open(open(FakeAzure.CONTAINER)).upsert(List.of(doc("b", 1)));
    Interrupted.open(onDisk).upsert(List.of(doc("c", 1)));

    assertThat(Interrupted.documentsIn(open(FakeAzure.CONTAINER)))
        .containsExactly(doc("a", 1), doc("b", 1), doc("c", 1));
  }

  @Test
  void aMountIsJudgedByItsTarget() throws IOException {
    Configuration conf = new Configuration(CONF);
    conf.set("fs.viewfs.mounttable.clouds.link./gs", FakeGcs.BUCKET + "/");
    conf.set("fs.viewfs.mounttable.clouds.link./flat", FakeAzure.FLAT_CONTAINER + "/");
    String view = "viewfs://clouds";
    DocumentStore mounted = Stores.open(view + "/gs/" + folder, conf);
    Interrupted.create(mounted, TableOptions.DEFAULT).upsert(List.of(doc("a", 1)));

    assertThat(mounted.uri()).isEqualTo(view + "/gs/" + folder);
    assertThat(mounted.uriOf(Interrupted.PATH)).hasToString(mounted.uri() + "/t");
    assertThat(Interrupted.documentsIn(open(FakeGcs.BUCKET))).containsExactly(doc("a", 1));
    assertThatThrownBy(Stores.open(view + "/flat/store", conf)::requireWritable)
        .hasMessageContaining("no atomic way");
    assertThatThrownBy(Stores.open(view + "/other", conf)::requireWritable)
        .hasMessageContaining("lies in no mount");
  }

  @Test
  void aLaterCreateAtAnyPathDeletesADraftThatWasAbandoned() throws IOException {
    DocumentStore store = open(FakeAzure.CONTAINER);
    ObjectStoreContract.stageIn(ObjectStoreContract.draft(store, UUID.randomUUID()), "a");
    Files.createFile(azureFiles.resolve(folder + "/@drafts/.of-a-killed-task.tmp"));
    List<String> staged = filesOnAzure();

    createAndDrop(store);
    assertThat(filesOnAzure()).isEqualTo(staged);

    LocalTables.pass(azureFiles.resolve(folder), Duration.ofDays(8));
    createAndDrop(store);
    assertThat(filesOnAzure()).isEmpty();
  }

  @Test
  void aLateVetoDoesNotBringBackADroppedTable() throws IOException {
    DocumentStore store = open(FakeAzure.CONTAINER);
    Documents table = Interrupted.create(store, TableOptions.DEFAULT);
    Path entry = azureFiles.resolve(folder + "/t/@current/@" + table.table().uuid());
    Files.writeString(entry, "vetoed by a racing create");

    assertThat(store.open(Interrupted.PATH)).isEmpty();
    assertThatThrownBy(table::readAll).hasMessageContaining("it was dropped");
    LocalTables.pass(azureFiles.resolve(folder), Duration.ofDays(2));
    Interrupted.create(store, TableOptions.DEFAULT);
    assertThat(entry).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {FakeGcs.BUCKET, FakeAzure.CONTAINER})
  void racingReadersAndWritersOfOneHintAllSucceed(String root) throws Exception {
    org.apache.hadoop.fs.Path hint = new org.apache.hadoop.fs.Path(root + "/" + folder + "/LATEST");
    ObjectClient client = new ObjectClient(hint.getFileSystem(CONF));
    AtomicInteger version = new AtomicInteger(8);
    Callable<String> commit =
        () -> {
          client.replace(hint, Integer.toString(version.incrementAndGet()).getBytes(UTF_8));
          return new String(client.get(hint), UTF_8);
        };
    ExecutorService threads = Executors.newFixedThreadPool(4);
    for (Future<String> read : threads.invokeAll(Collections.nCopies(40, commit))) {
      assertThat(read.get()).matches("|9|[1-4][0-9]");
    }
    threads.shutdown();
  }

  private static void createAndDrop(DocumentStore store) throws IOException {
    TablePath path = TablePath.parse("/other");
    store.drop(
        path,
        store.create(path, IdType.STRING, Map.of(), TableOptions.DEFAULT).orElseThrow().uuid());
  }

  private DocumentStore open(String root) throws IOException {
    return Stores.open(root + "/" + folder, CONF);
  }

  private List<String> filesOnAzure() throws IOException {
    try (Stream<Path> files = Files.walk(azureFiles.resolve(folder))) {
      return files.filter(Files::isRegularFile).map(Path::toString).sorted().toList();
    }
  }
}
