package io.hiveojai.store.files;

import io.hiveojai.store.TablePath;
import io.hiveojai.store.files.fs.Age;
import io.hiveojai.store.files.fs.StoreFileSystem;
import io.hiveojai.store.files.fs.TableFolder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.UUID;
import org.apache.paimon.fs.FileStatus;
import org.apache.paimon.fs.Path;

/**
 * The list of a store's drafts: a file for each, named by its UUID, with its table's path. Nothing
 * says that a draft's query has failed, and its path may never be used again, so only this list
 * leads to its files.
 */
final class Drafts {
  private static final Duration ABANDONED_AFTER = Duration.ofDays(7);

  private final StoreFileSystem fs;
  private final Path folder;

  Drafts(StoreFileSystem fs) {
    this.fs = fs;
    folder = new Path(fs.root(), "@drafts");
  }

  void add(UUID uuid, TablePath path) throws IOException {
    fs.createIfAbsent(
        new Path(folder, uuid.toString()), path.toString().getBytes(StandardCharsets.UTF_8));
  }

  void remove(UUID uuid) {
    fs.io().deleteQuietly(new Path(folder, uuid.toString()));
  }

  void deleteAbandoned() throws IOException {
    for (FileStatus draft : fs.list(folder)) {
      if (Age.of(draft).compareTo(ABANDONED_AFTER) > 0) {
        // On Azure, a killed task can leave a hidden file that it was about to rename.
        if (!draft.getPath().getName().startsWith(".")) {
          deleteFilesOf(draft.getPath());
        }
        fs.io().deleteQuietly(draft.getPath());
      }
    }
  }

  private void deleteFilesOf(Path draft) throws IOException {
    UUID uuid = UUID.fromString(draft.getName());
    TableFolder table = new TableFolder(fs, TablePath.parse(fs.io().readFileUtf8(draft)));
    if (table.isUnclaimed(uuid)) {
      table.deleteFiles(uuid);
    }
  }
}
