package io.hiveojai.store.files.fs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.provider.Stores;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Drops that are killed and pointers that are damaged. */
class TableFolderTest {
  private static final TablePath PATH = TablePath.parse("/apps/t");
  private static final List<Map<String, Object>> DOCUMENTS = List.of(Map.of("_id", "a", "n", 1));

  @TempDir Path root;
  private DocumentStore store;
  private UUID uuid;
  private Path pointer;
  private Path entry;

  @BeforeEach
  void createTable() throws IOException {
    store = Stores.open(root.toString(), new Configuration());
    DocumentTable table = create().orElseThrow();
    new Documents(table, Map.of()).upsert(DOCUMENTS);
    uuid = table.uuid();
    pointer = root.resolve("apps/t/@current");
    entry = pointer.resolve("@" + uuid);
  }

  @Test
  void aLostPointerIsReportedAndCanBeMadeAgain() throws IOException {
    DocumentTable open = store.open(PATH).orElseThrow();

    Files.delete(entry);
    assertPointerIsBlamed();
    Files.delete(pointer);
    assertPointerIsBlamed();
    assertThatThrownBy(open::version).hasMessageContaining("create the empty file file:" + entry);

    Files.createDirectory(pointer);
    Files.createFile(entry);
    assertThat(new Documents(store.open(PATH).orElseThrow(), Map.of()).readAll())
        .isEqualTo(DOCUMENTS);
  }

  @Test
  void aFailureThatNamesTheTableIsShownAsItIs() throws IOException {
    DocumentTable open = store.open(PATH).orElseThrow();
    Files.delete(entry);
    assertThat(catchThrowable(open::version).toString())
        .startsWith("java.io.IOException: Cannot open the document table /apps/t")
        .containsOnlyOnce("Cannot");
  }

  @Test
  void aDamagedPointerIsReported() throws IOException {
    for (String name : List.of("@" + uuid + "x", "@1-2-3-4-5", "A" + uuid)) {
      Path renamed = Files.move(entry, pointer.resolve(name));
      assertPointerIsBlamed();
      Files.move(renamed, entry);
    }
    Path stranger = Files.createFile(pointer.resolve("@" + UUID.randomUUID()));
    assertPointerIsBlamed();
    Files.delete(entry);
    assertThatThrownBy(() -> store.open(PATH)).hasMessageContaining("pointer file:" + pointer);
    Files.delete(stranger);
    Files.delete(pointer);
    Files.createFile(pointer);
    assertPointerIsBlamed();
  }

  @Test
  void aTableWithoutItsPointerCanBeDropped() throws IOException {
    Files.delete(entry);

    store.drop(PATH, uuid);

    assertThat(files()).isEmpty();
  }

  @Test
  void theNextCreateFinishesADropThatWasKilled() throws IOException {
    folder().release(uuid);
    assertThat(store.open(PATH)).isEmpty();
    assertThat(store.list()).isEmpty();
    Path unclaimed = Files.createDirectories(root.resolve("apps/t/@" + UUID.randomUUID()));
    Files.createFile(Files.createDirectory(unclaimed.resolve("schema")).resolve("schema-0"));
    Files.setLastModifiedTime(unclaimed, FileTime.fromMillis(0));

    store.drop(PATH, create().orElseThrow().uuid());

    assertThat(files()).isEmpty();
  }

  @Test
  void aSealedTableTakesNoCommitAndCountsAsDropped() throws IOException {
    store.drop(PATH, uuid);
    Documents table = new Documents(create().orElseThrow(), Map.of());
    WriteId write = table.begin();
    List<StagedPart> parts = List.of(table.stage(write, DOCUMENTS));

    assertThat(folder().seal(table.table().uuid())).isTrue();
    assertThatThrownBy(() -> table.table().commit(write, parts, CommitMode.UPSERT))
        .isInstanceOf(IOException.class);
    assertThat(store.list()).isEmpty();
    assertThat(store.open(PATH)).isEmpty();
    store.drop(PATH, create().orElseThrow().uuid());
    assertThat(files()).isEmpty();
  }

  private TableFolder folder() throws IOException {
    return new TableFolder(
        StoreFileSystem.of(new org.apache.hadoop.fs.Path(root.toUri()), new Configuration()), PATH);
  }

  private void assertPointerIsBlamed() throws IOException {
    assertThatThrownBy(() -> store.open(PATH)).hasMessageContaining("pointer file:" + pointer);
    assertThatThrownBy(this::create).hasMessageContaining("pointer file:" + pointer);
    assertThat(store.list()).containsExactly(PATH);
  }

  private Optional<DocumentTable> create() throws IOException {
    return store.create(PATH, IdType.STRING, Map.of(), TableOptions.DEFAULT);
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }
}
