package io.hiveojai.store.files.table;

import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.JsonObject;
import io.hiveojai.store.files.fs.Age;
import io.hiveojai.store.files.fs.DamagedFileException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.paimon.fs.FileStatus;
import org.apache.paimon.fs.Path;

/**
 * Records of the files that restores have brought back into a table without copying them. Whatever
 * deletes files otherwise assumes that one which has left the table never returns. A record counts
 * until the versions before its restore have expired.
 *
 * <p>A restore writes its record and then checks that its version is still kept. The expiry deletes
 * snapshots and then reads the records. So one of the two always sees the other.
 */
public final class RestoreRecords {
  private static final String PREFIX = "files-";
  private static final String NAMES = "names";

  private final FileTable table;
  private final Path folder;

  public RestoreRecords(FileTable table) {
    this.table = table;
    folder = new Path(table.root(), "restored");
  }

  public void add(UUID write, List<DataFile> files) throws IOException {
    List<String> names = new ArrayList<>();
    files.forEach(file -> file.storedFiles().forEach(stored -> names.add(stored.name)));
    String json = new JsonObject().put(NAMES, names).toString();
    table.fs().createMetadata(pathOf(write.toString()), json);
  }

  /**
   * The names of all recorded files, except those of these writes, whose records are deleted.
   *
   * @param settled writes whose snapshots are the earliest, or have expired
   */
  public Set<String> namesExcept(Set<String> settled) throws IOException {
    Set<Path> obsolete = new HashSet<>();
    settled.forEach(write -> obsolete.add(pathOf(write)));
    Set<String> names = new HashSet<>();
    for (FileStatus record : table.fs().listIfAny(folder)) {
      Path file = new Path(folder, record.getPath().getName());
      if (obsolete.contains(file)) {
        table.io().deleteQuietly(file);
      } else if (file.getName().startsWith(PREFIX)) {
        names.addAll(namesIn(file));
      }
    }
    return names;
  }

  /** Deletes the records that are so old that their restores must have failed, or have expired. */
  public void deleteOlderThan(Duration age) throws IOException {
    for (FileStatus record : table.fs().listIfAny(folder)) {
      if (Age.of(record).compareTo(age) > 0) {
        table.io().deleteQuietly(record.getPath());
      }
    }
  }

  private List<String> namesIn(Path record) throws IOException {
    String json;
    try {
      json = table.io().readFileUtf8(record);
    } catch (FileNotFoundException deletedMeanwhile) {
      return new ArrayList<>();
    }
    return DamagedFileException.reading(
        record, () -> JsonObject.parse(json).list(NAMES, String.class));
  }

  private Path pathOf(String write) {
    return new Path(folder, PREFIX + write + ".json");
  }
}
