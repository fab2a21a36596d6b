package io.hiveojai.store.files.format;

import io.hiveojai.store.files.section.StoredFile;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.io.Text;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;

/** Writes and reads the entries for data files, in snapshots, manifests and splits alike. */
public final class FileEntries {
  private static final String FILES = "files";

  private FileEntries() {}

  /** Adds the files to an object, as its member {@code files}. */
  public static JsonObject addTo(JsonObject parent, List<DataFile> files) {
    return parent.put(FILES, files.stream().map(FileEntries::entryOf).collect(Collectors.toList()));
  }

  public static List<DataFile> in(JsonObject parent, FileIO io, Path root) {
    return parent.list(FILES, JsonObject.class).stream()
        .map(entry -> fileOf(entry, io, root))
        .collect(Collectors.toList());
  }

  public static void write(List<DataFile> files, DataOutput out) throws IOException {
    Text.writeString(out, addTo(new JsonObject(), files).toString());
  }

  public static List<DataFile> read(FileIO io, Path root, DataInput in) throws IOException {
    return in(JsonObject.parse(Text.readString(in)), io, root);
  }

  /** Whether two descriptions of one file would be written alike. */
  public static boolean areAlike(DataFile one, DataFile other) {
    return one.sequenceNumber() == other.sequenceNumber()
        && one.markedThrough() == other.markedThrough()
        && namesOf(one).equals(namesOf(other));
  }

  private static List<String> namesOf(DataFile file) {
    return file.storedFiles().stream().map(stored -> stored.name).collect(Collectors.toList());
  }

  private static JsonObject entryOf(DataFile file) {
    JsonObject entry =
        entryOf(file.stored)
            .put("bucket", file.bucket)
            .put("rows", file.rows)
            .put("deletions", file.deletions)
            .put("documentBytes", file.documentBytes)
            .put("firstId", Base64.getEncoder().encodeToString(file.firstId))
            .put("lastId", Base64.getEncoder().encodeToString(file.lastId))
            .put("sequenceNumber", file.sequenceNumber())
            .put("markedThrough", file.markedThrough());
    DataFile.DeletionVector vector = file.deletionVector();
    if (vector != null) {
      entry.put(
          "deletionVector",
          entryOf(vector.stored).put("section", vector.section).put("rows", vector.rows));
    }
    DataFile.Index index = file.index();
    if (index != null) {
      entry.put("index", entryOf(index.stored).put("signature", index.signature));
    }
    if (file.parquet != null) {
      entry.put(
          "parquet",
          new JsonObject()
              .put("schemaId", file.parquet.schemaId)
              .put("hasOverflow", file.parquet.hasOverflow));
    }
    return entry;
  }

  private static JsonObject entryOf(StoredFile file) {
    return new JsonObject()
        .put("name", file.name)
        .put("bytes", file.bytes)
        .put("checksum", file.checksum);
  }

  private static DataFile fileOf(JsonObject entry, FileIO io, Path root) {
    DataFile.Rows rows =
        new DataFile.Rows(
            entry.number("rows"),
            entry.number("deletions"),
            entry.number("documentBytes"),
            Base64.getDecoder().decode(entry.text("firstId")),
            Base64.getDecoder().decode(entry.text("lastId")));
    DataFile.Parquet parquet = null;
    if (entry.has("parquet")) {
      JsonObject old = entry.object("parquet");
      parquet = new DataFile.Parquet(old.number("schemaId"), old.truth("hasOverflow"));
    }
    DataFile file =
        new DataFile(io, root, (int) entry.number("bucket"), storedFileOf(entry), rows, parquet)
            .withSequenceNumber(entry.number("sequenceNumber"))
            .withMarkedThrough(entry.number("markedThrough"));
    if (entry.has("deletionVector")) {
      JsonObject vector = entry.object("deletionVector");
      file =
          file.withDeletionVector(
              new DataFile.DeletionVector(
                  storedFileOf(vector), (int) vector.number("section"), vector.number("rows")));
    }
    if (entry.has("index")) {
      JsonObject index = entry.object("index");
      file = file.withIndex(new DataFile.Index(storedFileOf(index), index.number("signature")));
    }
    return file;
  }

  private static StoredFile storedFileOf(JsonObject entry) {
    return new StoredFile(
        entry.text("name"), entry.number("bytes"), (int) entry.number("checksum"));
  }
}
