package io.hiveojai.store.files;

import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.files.fs.StoreFileSystem;
import io.hiveojai.store.files.fs.TableFolder;
import io.hiveojai.store.files.paimon.PaimonSchemas;
import io.hiveojai.store.id.IdType;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.Trash;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates, finds and drops the tables under one root folder. */
final class FileDocumentStore implements DocumentStore {
  private static final Logger LOG = LoggerFactory.getLogger(FileDocumentStore.class);

  private final StoreFileSystem fs;
  private final Configuration conf;

  FileDocumentStore(StoreFileSystem fs, Configuration conf) {
    this.fs = fs;
    this.conf = conf;
  }

  @Override
  public String uri() {
    return fs.root().toString();
  }

  @Override
  public Optional<DocumentTable> create(
      TablePath path, IdType idType, Map<String, Shape> fields, TableOptions options)
      throws IOException {
    fs.requireWritable();
    options.refuseSplits(path, this);
    TableFolder folder = new TableFolder(fs, path);
    Optional<UUID> current = folder.current();
    if (current.isPresent()) {
      if (!folder.isSealed(current.get())) {
        return Optional.empty();
      }
      folder.release(current.get());
    }
    cleanUp(folder);
    UUID uuid = UUID.randomUUID();
    new PaimonSchemas(folder, uuid, () -> 0L).create(idType, fields, options);
    if (!folder.claim(uuid)) {
      folder.deleteFiles(uuid);
      return Optional.empty();
    }
    DocumentTable table = new FileDocumentTable(folder, uuid, conf);
    table.setIndexes(options.indexes());
    return Optional.of(table);
  }

  @Override
  public Optional<DocumentTable> open(TablePath path) throws IOException {
    TableFolder folder = new TableFolder(fs, path);
    Optional<UUID> uuid = folder.current();
    if (!uuid.isPresent() || folder.isSealed(uuid.get())) {
      return Optional.empty();
    }
    try {
      return Optional.of(new FileDocumentTable(folder, uuid.get(), conf));
    } catch (IOException e) {
      folder.requireFiles(uuid.get());
      throw e;
    }
  }

  @Override
  public List<TablePath> list() throws IOException {
    List<TablePath> tables = new ArrayList<>();
    TableFolder.findTables(fs, fs.root(), "", tables);
    tables.sort(Comparator.comparing(TablePath::toString));
    return tables;
  }

  /** Returns the table's folder, which is the same even if two nested stores both reach it. */
  @Override
  public URI uriOf(TablePath path) throws IOException {
    return URI.create(new TableFolder(fs, path).uri().toString().replaceFirst(":/(?!/)", ":///"));
  }

  @Override
  public void prepare(JobConf job) throws IOException {
    TokenCache.obtainTokensForNamenodes(
        job.getCredentials(), new Path[] {new Path(fs.root().toUri())}, conf);
  }

  @Override
  public void drop(TablePath path, UUID uuid) throws IOException {
    new TableFolder(fs, path).drop(uuid);
  }

  @Override
  public void moveToTrash(TablePath path, UUID uuid) throws IOException {
    TableFolder folder = new TableFolder(fs, path);
    folder.release(uuid);
    trashFiles(folder, uuid);
  }

  @Override
  public void requireWritable() throws IOException {
    fs.requireWritable();
  }

  /** As Hive does for a native table, this deletes the files if the trash is off or fails. */
  private void trashFiles(TableFolder folder, UUID uuid) throws IOException {
    Path files = new Path(folder.filesOf(uuid).toUri());
    try {
      if (fs.io().exists(folder.filesOf(uuid))
          && Trash.moveToAppropriateTrash(files.getFileSystem(conf), files, conf)) {
        LOG.info("Moved {} to the trash.", files);
      }
    } catch (IOException e) {
      LOG.warn("Cannot move {} to the trash, so it is deleted.", files, e);
    }
    folder.deleteFiles(uuid);
  }

  /** Deletes what killed creates and drops left at the path. A new table works regardless. */
  private void cleanUp(TableFolder folder) {
    try {
      for (UUID dropped : folder.released()) {
        trashFiles(folder, dropped);
      }
      folder.deleteUnclaimed();
    } catch (IOException e) {
      LOG.warn("Cannot delete the remains of {}.", folder, e);
    }
  }

  @Override
  public String toString() {
    return uri();
  }
}
