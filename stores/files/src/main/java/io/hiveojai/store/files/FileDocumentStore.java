package io.hiveojai.store.files;

import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.TableDraft;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.TableVersion;
import io.hiveojai.store.files.fs.FileTableException;
import io.hiveojai.store.files.fs.StoreFileSystem;
import io.hiveojai.store.files.fs.TableFolder;
import io.hiveojai.store.files.paimon.PaimonSchemas;
import io.hiveojai.store.files.table.FileTable;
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

  private final org.apache.paimon.fs.Path named;
  private final StoreFileSystem fs;
  private final Configuration conf;

  FileDocumentStore(StoreFileSystem fs, Configuration conf) {
    this(fs.root(), fs, conf);
  }

  /** {@code named} is the root as the user has named it, which may lie in a mount. */
  FileDocumentStore(org.apache.paimon.fs.Path named, StoreFileSystem fs, Configuration conf) {
    this.named = named;
    this.fs = fs;
    this.conf = conf;
  }

  @Override
  public String uri() {
    return named.toString();
  }

  @Override
  public Optional<DocumentTable> create(
      TablePath path, IdType idType, Map<String, Shape> fields, TableOptions options)
      throws IOException {
    return new NewTable(path, UUID.randomUUID(), idType, fields, options).claim();
  }

  /** Elsewhere a copy is cheap enough, and a query that fails leaves nothing in the store. */
  @Override
  public Optional<TableDraft> draft(
      TablePath path, UUID uuid, IdType idType, Map<String, Shape> fields, TableOptions options)
      throws IOException {
    return fs.isObjectStore()
        ? Optional.of(new NewTable(path, uuid, idType, fields, options))
        : Optional.empty();
  }

  @Override
  public Optional<DocumentTable> reopen(TablePath path, UUID uuid) throws IOException {
    if (fs.isObjectStore()) {
      try {
        return Optional.of(new FileDocumentTable(new TableFolder(fs, path), uuid, conf));
      } catch (FileTableException e) {
        LOG.debug("Cannot reopen {}; its pointer will tell why.", path, e);
      }
    }
    return DocumentStore.super.reopen(path, uuid);
  }

  /** Asking for the version reads the pointer too, so a table that is remembered is tried first. */
  @Override
  public Optional<TableVersion> findLatest(TablePath path) throws IOException {
    Optional<UUID> seen = new TableFolder(fs, path).lastSeen();
    DocumentTable table = seen.isPresent() ? reopen(path, seen.get()).orElse(null) : null;
    if (table != null) {
      try {
        return Optional.of(new TableVersion(table.uuid(), table.version()));
      } catch (FileTable.DroppedException e) {
        LOG.debug("{} was dropped, and may have been created again.", path, e);
      }
    }
    return DocumentStore.super.findLatest(path);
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
    return URI.create(TableFolder.uriOf(named, path).toString().replaceFirst(":/(?!/)", ":///"));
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
      if (fs.isObjectStore()) {
        new Drafts(fs).deleteAbandoned();
      }
    } catch (IOException | IllegalArgumentException e) {
      LOG.warn("Cannot delete the remains of {}.", folder, e);
    }
  }

  @Override
  public String toString() {
    return uri();
  }

  /** A table from before it has files until it has its path. */
  private final class NewTable implements TableDraft {
    private final TablePath path;
    private final TableFolder folder;
    private final UUID uuid;
    private final IdType idType;
    private final Map<String, Shape> fields;
    private final TableOptions options;

    NewTable(
        TablePath path, UUID uuid, IdType idType, Map<String, Shape> fields, TableOptions options)
        throws IOException {
      fs.requireWritable();
      options.refuseSplits(path, FileDocumentStore.this);
      this.path = path;
      this.uuid = uuid;
      this.idType = idType;
      this.fields = fields;
      this.options = options;
      folder = new TableFolder(fs, path);
    }

    @Override
    public DocumentTable openForStaging() throws IOException {
      new Drafts(fs).add(uuid, path);
      writeSchema();
      return new FileDocumentTable(folder.ofDraft(), uuid, conf);
    }

    @Override
    public Optional<DocumentTable> create() throws IOException {
      Optional<DocumentTable> table = claim();
      if (!table.isPresent()) {
        folder.deleteFiles(uuid);
      }
      new Drafts(fs).remove(uuid);
      return table;
    }

    Optional<DocumentTable> claim() throws IOException {
      Optional<UUID> current = folder.current();
      if (current.isPresent()) {
        if (!folder.isSealed(current.get())) {
          return Optional.empty();
        }
        folder.release(current.get());
      }
      cleanUp(folder);
      writeSchema();
      if (!folder.claim(uuid)) {
        folder.deleteFiles(uuid);
        return Optional.empty();
      }
      DocumentTable table = new FileDocumentTable(folder, uuid, conf);
      table.setIndexes(options.indexes());
      return Optional.of(table);
    }

    private void writeSchema() throws IOException {
      fs.requireWritable(folder.filesOf(uuid));
      new PaimonSchemas(folder, uuid, () -> 0L).create(idType, fields, options);
    }
  }
}
