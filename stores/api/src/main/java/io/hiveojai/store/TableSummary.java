package io.hiveojai.store;

import io.hiveojai.document.FieldNames;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** What a store can tell about a table without reading its documents. Immutable. */
public abstract class TableSummary {
  private TableSummary() {}

  /** Describes a table for people. Each line has a label of one word, and they are in order. */
  public static Map<String, String> linesOf(DocumentTable table) throws IOException {
    return table.describe().lines(table.options().indexes());
  }

  abstract Map<String, String> lines(List<List<String>> indexes);

  private static String spell(List<List<String>> indexes) {
    return indexes.isEmpty()
        ? "none"
        : indexes.stream().map(FieldNames::spell).collect(Collectors.joining(", "));
  }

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
    Map<String, String> lines(List<List<String>> indexes) {
      double replaced =
          100.0 * (double) replacedRows / (double) Math.max(1, documents + replacedRows);
      String unbuilt =
          unindexedFiles == 0 ? "" : " (not built yet for " + unindexedFiles + " of the files)";
      Map<String, String> lines = new LinkedHashMap<>();
      lines.put("documents", Long.toString(documents));
      lines.put("files", Integer.toString(files));
      lines.put("bytes", Long.toString(bytes));
      lines.put("replaced", String.format(Locale.ROOT, "%.1f%% of the stored rows", replaced));
      lines.put("versions", Long.toString(versions));
      lines.put("indexes", spell(indexes) + unbuilt);
      lines.put("compaction", compactionWouldHelp ? "would help" : "not needed");
      return lines;
    }
  }

  /** The summary of a table on a server, which compacts by itself and keeps no versions. */
  public static final class Estimate extends TableSummary {
    private final String documents;
    private final String bytes;

    private Estimate(String documents, String bytes) {
      this.documents = documents;
      this.bytes = bytes;
    }

    /** For a store that can tell nothing without a scan. */
    public static Estimate unknown() {
      return new Estimate("unknown", "unknown");
    }

    /** For numbers that the server keeps, and that may be a little off. */
    public static Estimate about(long documents, long bytes) {
      return new Estimate("about " + documents, "about " + bytes);
    }

    /** For a store that counts only what was written to it. */
    public static Estimate written(long documents, long bytes) {
      String basis = " written, including what was replaced or deleted since";
      return new Estimate("about " + documents + basis, "about " + bytes + basis);
    }

    @Override
    Map<String, String> lines(List<List<String>> indexes) {
      Map<String, String> lines = new LinkedHashMap<>();
      lines.put("documents", documents);
      lines.put("bytes", bytes);
      lines.put("indexes", spell(indexes));
      return lines;
    }
  }
}
