package io.hiveojai.store.files.fs;

import static io.hiveojai.store.files.Interrupted.doc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.function.IORunnable;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.Documents;
import io.hiveojai.store.Repairable;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.commit.CommitStateUnknownException;
import io.hiveojai.store.files.Damage;
import io.hiveojai.store.files.Interrupted;
import io.hiveojai.store.write.WriteId;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Records what each fsync makes durable, and opens stores that hold nothing else. */
class PowerLossTest {
  @TempDir Path temporary;

  private Path disk;
  private DocumentStore store;

  /** By inode: what each file held, and each folder listed, when it was last synced. */
  private final Map<Object, byte[]> contents = new HashMap<>();

  private final Map<Object, Map<String, Entry>> listings = new HashMap<>();
  private final Map<Object, FileChannel> held = new HashMap<>();
  private IORunnable beforeSync = () -> {};
  private int images;

  private record Entry(Object inode, boolean isFolder) {}

  /** What a file system may have written of its own accord, beside what was synced. */
  enum Survives {
    ONLY_WHAT_WAS_SYNCED,
    ALSO_EVERY_NAME
  }

  @BeforeEach
  void openStore() throws IOException {
    disk = Files.createDirectory(temporary.resolve("disk"));
    store = Damage.storeAt(disk.resolve("warehouse/store"), new SyncingFileIO(this::sync));
  }

  @Test
  void everyAcknowledgedStatementSurvives() throws IOException {
    Documents table = Interrupted.create(store, TableOptions.DEFAULT);
    assertThat(documentsAfterPowerLoss()).isEmpty();

    for (int n = 1; n <= 4; n++) {
      table.upsert(List.of(doc("a", n)));
      assertThat(documentsAfterPowerLoss()).containsExactly(doc("a", n));
    }
    table.table().restore(2);
    assertThat(documentsAfterPowerLoss()).containsExactly(doc("a", 2));

    store.drop(Interrupted.PATH, table.table().uuid());
    assertThat(afterPowerLoss(Survives.ONLY_WHAT_WAS_SYNCED).open(Interrupted.PATH)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "UPSERT, ONLY_WHAT_WAS_SYNCED",
    "UPSERT, ALSO_EVERY_NAME",
    "LOAD, ONLY_WHAT_WAS_SYNCED",
    "LOAD, ALSO_EVERY_NAME"
  })
  void aWriteIsWholeOrAbsentWheneverThePowerFails(Interrupted write, Survives survives)
      throws IOException {
    write.prepare(store);
    List<DocumentStore> stores = new ArrayList<>();
    beforeSync = () -> stores.add(afterPowerLoss(survives));

    write.write(store);

    stores.add(afterPowerLoss(survives));
    List<Object> found = new ArrayList<>();
    for (DocumentStore image : stores) {
      found.add(Interrupted.documentsIn(image));
      // A scan reads no index, so this looks at every file of the latest version.
      assertThat(((Repairable) Interrupted.open(image).table()).findDamage().goesBackTo()).isNull();
    }
    assertThat(found).containsOnly(write.before, write.after).endsWith(write.after);
  }

  @Test
  void aSnapshotThatCannotBeSyncedIsNotAcknowledged() throws IOException {
    Documents table = Interrupted.create(store, TableOptions.DEFAULT);
    WriteId write = table.begin();
    var parts = List.of(table.stage(write, List.of(doc("a", 1))));
    beforeSync =
        () -> {
          if (!Damage.filesIn(disk, "snapshot-1").isEmpty()) {
            throw new IOException("Input/output error");
          }
        };
    assertThatThrownBy(() -> table.table().commit(write, parts, CommitMode.UPSERT))
        .isInstanceOf(CommitStateUnknownException.class)
        .hasMessageContainingAll("Cannot tell whether", "Input/output error");

    beforeSync = () -> {};
    table.table().commit(write, parts, CommitMode.UPSERT);

    assertThat(documentsAfterPowerLoss()).containsExactly(doc("a", 1));
    assertThat(table.table().version()).isEqualTo(1);
  }

  private synchronized void sync(File file) throws IOException {
    beforeSync.run();
    Path path = file.toPath();
    if (file.isDirectory()) {
      listings.put(inodeOf(path), list(path));
    } else {
      contents.put(inodeOf(path), Files.readAllBytes(path));
    }
  }

  private List<Map<String, Object>> documentsAfterPowerLoss() throws IOException {
    return Interrupted.open(afterPowerLoss(Survives.ONLY_WHAT_WAS_SYNCED)).readAll();
  }

  private DocumentStore afterPowerLoss(Survives survives) throws IOException {
    Path image = temporary.resolve("image-" + images++);
    restore(inodeOf(disk), disk, image, survives);
    return Damage.storeAt(image.resolve("warehouse/store"));
  }

  private void restore(Object inode, Path folder, Path image, Survives survives)
      throws IOException {
    Files.createDirectory(image);
    Map<String, Entry> entries =
        survives == Survives.ALSO_EVERY_NAME
            ? list(folder)
            : listings.getOrDefault(inode, Map.of());
    for (Map.Entry<String, Entry> entry : entries.entrySet()) {
      Object child = entry.getValue().inode();
      Path copy = image.resolve(entry.getKey());
      if (entry.getValue().isFolder()) {
        restore(child, folder.resolve(entry.getKey()), copy, survives);
      } else {
        Files.write(copy, contents.getOrDefault(child, new byte[0]));
      }
    }
  }

  private Map<String, Entry> list(Path folder) throws IOException {
    Map<String, Entry> entries = new HashMap<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        entries.put(
            file.getFileName().toString(), new Entry(inodeOf(file), Files.isDirectory(file)));
      }
    }
    return entries;
  }

  /**
   * Holds each file open, so that its inode's number is not given to another once it is deleted.
   */
  private Object inodeOf(Path file) throws IOException {
    Object inode = Files.getAttribute(file, "fileKey");
    if (!held.containsKey(inode)) {
      held.put(inode, FileChannel.open(file));
    }
    return inode;
  }

  @AfterEach
  void releaseInodes() throws IOException {
    for (FileChannel channel : held.values()) {
      channel.close();
    }
  }
}
