package io.hiveojai.store.files.read;

import com.google.common.collect.Iterables;
import com.google.common.io.Closer;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.DeletionVectors;
import io.hiveojai.store.files.format.OverlapSearch;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.id.IdSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that newer files have replaced, and that deletion vectors still lack. It reads
 * only ids. A commit saves the result, and until one has, each reader works it out for itself.
 *
 * <p>Every id of the newer files is looked up in the older ones, whose blocks are decoded only if
 * they may have such an id. So a few new rows cost little, however large the table is.
 */
public final class ReplacedRows {
  /** Runs are compared in groups, two at a time, so that the memory for their ids is bounded. */
  private static final long GROUP_BYTES = 24 << 20;

  /** Each run of two groups has a file open. */
  private static final int GROUP_RUNS = 64;

  /** More new rows than this are likely to need most pages of the older files anyway. */
  private static final int FEW_ROWS = 4096;

  private static final int ROWS_BETWEEN_HEARTBEATS = 1 << 16;

  private final FileScans scans;
  private final Runnable heartbeat;
  private final Set<String> newer;

  /** By the name of each file that lacks marks. */
  private final Map<String, BitSet> found = new HashMap<>();

  private ReplacedRows(FileScans scans, List<DataFile> newer, Runnable heartbeat) {
    this.scans = scans;
    this.heartbeat = heartbeat;
    this.newer = newer.stream().map(DataFile::name).collect(Collectors.toSet());
  }

  /** Those of the files that lack the marks of one of the others. All are of one bucket. */
  public static List<DataFile> lackingMarks(List<DataFile> files, List<DataFile> others) {
    OverlapSearch recent = new OverlapSearch(recent(files, others));
    List<DataFile> lacking = new ArrayList<>(files);
    lacking.removeIf(file -> !recent.anyOverlapping(file, file::lacksMarksOf));
    return lacking;
  }

  /** Those of the others whose marks one of the files lacks. */
  public static List<DataFile> newerThan(List<DataFile> files, List<DataFile> others) {
    List<DataFile> newer = recent(files, others);
    OverlapSearch older = new OverlapSearch(files);
    newer.removeIf(other -> !older.anyOverlapping(other, file -> file.lacksMarksOf(other)));
    return newer;
  }

  /** A first cut, which leaves nothing to search in a table that is fully marked. */
  private static List<DataFile> recent(List<DataFile> files, List<DataFile> others) {
    long marked = files.stream().mapToLong(DataFile::markedThrough).min().orElse(Long.MAX_VALUE);
    List<DataFile> recent = new ArrayList<>(others);
    recent.removeIf(other -> other.snapshotId() <= marked);
    return recent;
  }

  /**
   * Returns the files, each with unsaved marks if it has turned out to lack some.
   *
   * @param others all files of the bucket that may have replaced rows of these
   * @param ids rows with other ids are not looked at
   */
  public static List<DataFile> mark(
      FileTable table, List<DataFile> files, List<DataFile> others, IdSet ids, Runnable heartbeat)
      throws IOException {
    List<DataFile> lacking = lackingMarks(files, others);
    if (lacking.isEmpty()) {
      return files;
    }
    IdSet shared = ids.and(IdSet.anyOf(lacking.stream().map(DataFile::idRange)));
    List<DataFile> newer = DataFile.thatMayHold(shared, newerThan(lacking, others));
    if (table.fs().isObjectStore() && DataFile.rowsOf(newer) <= FEW_ROWS) {
      // Pages are fetched ahead there, so the readers must know beforehand which ones matter.
      shared = idsIn(withoutMarks(newer), FileScans.ofIds(table, shared));
    }
    ReplacedRows search = new ReplacedRows(FileScans.ofIds(table, shared), newer, heartbeat);
    lacking.forEach(file -> search.found.put(file.name(), new BitSet()));
    lacking.removeIf(file -> search.newer.contains(file.name()));
    List<List<DataFile>> runs = new ArrayList<>(SortedRuns.runs(withoutMarks(newer)));
    runs.addAll(SortedRuns.runs(withoutMarks(lacking)));
    search.compareInGroups(runs);
    List<DataFile> marked = new ArrayList<>();
    for (DataFile file : files) {
      marked.add(withMarks(file, search.found.get(file.name())));
    }
    return marked;
  }

  private static IdSet idsIn(List<DataFile> files, FileScans scans) throws IOException {
    List<byte[]> ids = new ArrayList<>();
    try (RunReader rows = new RunReader(files, scans)) {
      while (rows.next()) {
        ids.add(rows.copyId());
      }
    }
    return IdSet.only(ids);
  }

  /** A row hides older ones even if it is replaced itself, so no deletion vector is read. */
  private static List<DataFile> withoutMarks(List<DataFile> files) {
    return files.stream().map(file -> file.withDeletionVector(null)).collect(Collectors.toList());
  }

  private static DataFile withMarks(DataFile file, @Nullable BitSet marks) throws IOException {
    if (marks == null || marks.isEmpty()) {
      return file;
    }
    marks.or(DeletionVectors.read(file));
    return marks.cardinality() == file.replacedRows() ? file : file.withUnsavedMarks(marks);
  }

  private void compareInGroups(List<List<DataFile>> runs) throws IOException {
    List<List<List<DataFile>>> groups = new ArrayList<>();
    long bytes = GROUP_BYTES;
    for (List<DataFile> run : runs) {
      if (bytes >= GROUP_BYTES || groups.get(groups.size() - 1).size() == GROUP_RUNS) {
        groups.add(new ArrayList<>());
        bytes = 0;
      }
      groups.get(groups.size() - 1).add(run);
      bytes += scans.memoryFor(run.get(0));
    }
    if (groups.size() == 1) {
      compare(runs);
    }
    for (int first = 0; first < groups.size(); first++) {
      for (int second = first + 1; second < groups.size(); second++) {
        compare(Iterables.concat(groups.get(first), groups.get(second)));
      }
    }
  }

  private void compare(Iterable<List<DataFile>> runs) throws IOException {
    try (Closer closer = Closer.create()) {
      PriorityQueue<RunReader> leaders = new PriorityQueue<>();
      PriorityQueue<RunReader> followers = new PriorityQueue<>();
      // The runs of the newer files come first.
      for (List<DataFile> run : runs) {
        RunReader cursor = closer.register(new RunReader(run, scans));
        boolean leads = newer.contains(run.get(0).name());
        if (leads ? cursor.nextBatch() : !leaders.isEmpty() && cursor.seek(leaders.element())) {
          (leads ? leaders : followers).add(cursor);
        }
      }
      List<RunReader> alike = new ArrayList<>();
      for (long rows = 0; !leaders.isEmpty(); rows++) {
        if (rows % ROWS_BETWEEN_HEARTBEATS == 0) {
          heartbeat.run();
        }
        step(leaders, followers, alike);
      }
    }
  }

  /** Handles the lowest id of the newer files. {@code alike} is for the runs that have it. */
  private void step(
      PriorityQueue<RunReader> leaders, PriorityQueue<RunReader> followers, List<RunReader> alike)
      throws IOException {
    RunReader first = leaders.remove();
    alike.clear();
    alike.add(first);
    while (!leaders.isEmpty() && leaders.element().compareTo(first) == 0) {
      alike.add(leaders.remove());
    }
    int leading = alike.size();
    for (int sign; !followers.isEmpty() && (sign = followers.element().compareTo(first)) <= 0; ) {
      RunReader follower = followers.remove();
      if (sign == 0) {
        alike.add(follower);
      } else if (follower.seek(first)) {
        followers.add(follower);
      }
    }
    if (alike.size() > 1) {
      markAllButNewest(alike);
    }
    for (int i = 0; i < alike.size(); i++) {
      if (alike.get(i).next()) {
        (i < leading ? leaders : followers).add(alike.get(i));
      }
    }
  }

  private void markAllButNewest(List<RunReader> alike) {
    long newest = 0;
    for (RunReader run : alike) {
      newest = Math.max(newest, run.reader().file.sequenceNumber());
    }
    for (RunReader run : alike) {
      DataFile file = run.reader().file;
      BitSet marks = file.sequenceNumber() < newest ? found.get(file.name()) : null;
      if (marks != null) {
        marks.set(run.position());
      }
    }
  }
}
