package io.hiveojai.store;

import java.util.LinkedHashMap;
import java.util.Map;

/** What a store can tell about a table without reading its documents. Immutable. */
public abstract class TableSummary {
  private TableSummary() {}

  /** The facts as people read them, by their labels, in the order in which to show them. */
  public abstract Map<String, String> lines();

  /** The summary of a table of the file store. */
  public static final class Files extends TableSummary {
    private final long documents;
    private final long replacedRows;
    private final int files;
    private final long bytes;
    private final long versions;
    private final int unindexedFiles;
    private final boolean compactionWouldHelp;

    public Files(
        long documents,
        long replacedRows,
        int files,
        long bytes,
        long versions,
        int unindexedFiles,
        boolean compactionWouldHelp) {
      this.documents = documents;
      this.replacedRows = replacedRows;
      this.files = files;
      this.bytes = bytes;
      this.versions = versions;
      this.unindexedFiles = unindexedFiles;
      this.compactionWouldHelp = compactionWouldHelp;
    }

    public long documents() {
      return documents;
    }

    /** The stored rows that have been replaced, or that mark deletions. */
    public long replacedRows() {
      return replacedRows;
    }

    /** The number of data files of the latest version. */
    public int files() {
      return files;
    }

    /** The size of the latest version. */
    public long bytes() {
      return bytes;
    }

    /** The number of versions that are still kept. */
    public long versions() {
      return versions;
    }

    /** The data files for which one of the table's indexes has not been built yet. */
    public int unindexedFiles() {
      return unindexedFiles;
    }

    public boolean compactionWouldHelp() {
      return compactionWouldHelp;
    }

    @Override
    public Map<String, String> lines() {
      Map<String, String> lines = new LinkedHashMap<>();
      lines.put("documents", Long.toString(documents));
      return lines;
    }
  }

  /** The summary of a table on a database server, which can only estimate. */
  public static final class Estimate extends TableSummary {
    @Override
    public Map<String, String> lines() {
      return new LinkedHashMap<>();
    }
  }
}
