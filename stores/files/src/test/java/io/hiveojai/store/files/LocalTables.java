package io.hiveojai.store.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.TableSummary;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.fs.StoreFileSystem;
import io.hiveojai.store.files.fs.SyncingFileIO;
import io.hiveojai.store.files.fs.TableFolder;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.Condition;
import io.hiveojai.store.filter.FieldTest;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Opens the table {@code /t} of a local store without waiting for the disk, and looks into it. */
public final class LocalTables {
  public static final TablePath PATH = TablePath.parse("/t");

  private LocalTables() {}

  public static Documents create(Path store, TableOptions options, String budget)
      throws IOException {
    Damage.storeAt(store).create(PATH, IdType.STRING, Map.of(), options).orElseThrow();
    return open(store, budget);
  }

  /** {@code budget} is how much a commit may compact. */
  public static Documents open(Path store, String budget) throws IOException {
    Configuration conf = new Configuration(false);
    conf.set("ojai.compaction.budget", budget);
    DocumentStore opened = new FileDocumentStore(fileSystemAt(store), conf);
    return new Documents(opened.open(PATH).orElseThrow(), Map.of());
  }

  public static FileTable internalsOf(Path store) throws IOException {
    TableFolder folder = new TableFolder(fileSystemAt(store), PATH);
    return new FileTable(folder, folder.current().orElseThrow(), new Configuration(false));
  }

  /** The data files of the latest version. */
  public static List<DataFile> dataFilesIn(Path store) throws IOException {
    FileTable table = internalsOf(store);
    return table.filesAt(table.latestSnapshotId());
  }

  public static TableSummary.Files describe(Documents table) throws IOException {
    return (TableSummary.Files) table.table().describe();
  }

  public static void delete(Documents table, List<Map<String, Object>> documents)
      throws IOException {
    WriteId write = table.begin();
    table.table().commit(write, List.of(table.delete(write, documents)), CommitMode.UPSERT);
  }

  public static void compact(Documents table) throws IOException {
    WriteId write = table.begin();
    table.table().commit(write, table.compact(write, Long.MAX_VALUE), CommitMode.UPSERT);
  }

  /** A filter with one test, of a path whose keys are separated by dots. */
  public static Filter where(String path, Shape shape, Comparison comparison, Object... values) {
    List<Object> constants =
        Stream.of(values).map(v -> v instanceof String text ? text.getBytes(UTF_8) : v).toList();
    return Filter.of(
        Condition.of(new FieldTest(List.of(path.split("\\.")), shape, comparison, constants)));
  }

  /** Lets time pass, by backdating every file and snapshot of a store. */
  public static void pass(Path store, Duration time) throws IOException {
    changeTimes(store, then -> then.minus(time));
  }

  /** Makes a stored table look as if it had just been written, so that no version expires. */
  public static void makeRecent(Path store) throws IOException {
    Instant now = Instant.now();
    changeTimes(store, then -> now);
  }

  private static void changeTimes(Path store, UnaryOperator<Instant> change) throws IOException {
    Pattern committed = Pattern.compile("(?<=\"timeMillis\" : )\\d+");
    Function<MatchResult, String> changed =
        time ->
            "" + change.apply(Instant.ofEpochMilli(Long.parseLong(time.group()))).toEpochMilli();
    for (Path file : Damage.filesIn(store, ".*")) {
      Instant written = Files.getLastModifiedTime(file).toInstant();
      if (file.getFileName().toString().startsWith("snapshot-")) {
        Damage.editJson(file, json -> committed.matcher(json).replaceAll(changed));
      }
      Files.setLastModifiedTime(file, FileTime.from(change.apply(written)));
    }
  }

  private static StoreFileSystem fileSystemAt(Path store) {
    return new StoreFileSystem(
        new org.apache.paimon.fs.Path("file:" + store), SyncingFileIO.temporary());
  }
}
