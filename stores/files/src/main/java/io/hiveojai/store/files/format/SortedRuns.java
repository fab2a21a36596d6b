package io.hiveojai.store.files.format;

import io.hiveojai.store.id.IdRange;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Groups data files into buckets, sections and sorted runs, as Paimon uses those terms. */
public final class SortedRuns {
  private SortedRuns() {}

  /** Cuts files of one bucket into groups whose id ranges do not overlap, in id order. */
  public static List<List<DataFile>> sections(List<DataFile> files) {
    List<List<DataFile>> sections = new ArrayList<>();
    byte[] end = {};
    for (DataFile file : sorted(files)) {
      if (IdRange.compare(file.firstId, end) > 0) {
        sections.add(new ArrayList<>());
      }
      sections.get(sections.size() - 1).add(file);
      end = IdRange.compare(file.lastId, end) > 0 ? file.lastId : end;
    }
    return sections;
  }

  /** Deals files of one bucket into as few runs as can be. No two files of a run overlap. */
  public static List<List<DataFile>> runs(List<DataFile> files) {
    List<List<DataFile>> runs = new ArrayList<>();
    PriorityQueue<List<DataFile>> byEnd =
        new PriorityQueue<>((one, other) -> IdRange.compare(endOf(one), endOf(other)));
    for (DataFile file : sorted(files)) {
      boolean fits = !byEnd.isEmpty() && IdRange.compare(endOf(byEnd.element()), file.firstId) < 0;
      List<DataFile> run = fits ? byEnd.remove() : new ArrayList<>();
      if (!fits) {
        runs.add(run);
      }
      run.add(file);
      byEnd.add(run);
    }
    return runs;
  }

  private static byte[] endOf(List<DataFile> run) {
    return run.get(run.size() - 1).lastId;
  }

  /** The files of each sequence number, oldest first. */
  public static List<List<DataFile>> byAge(List<DataFile> files) {
    return groups(sorted(files), DataFile::sequenceNumber);
  }

  public static List<List<DataFile>> buckets(List<DataFile> files) {
    return groups(files, file -> (long) file.bucket);
  }

  public static List<DataFile> inBucket(List<DataFile> files, int bucket) {
    return files.stream().filter(file -> file.bucket == bucket).collect(Collectors.toList());
  }

  private static List<List<DataFile>> groups(List<DataFile> files, Function<DataFile, Long> key) {
    return new ArrayList<>(
        files.stream()
            .collect(Collectors.groupingBy(key, TreeMap::new, Collectors.toList()))
            .values());
  }

  private static List<DataFile> sorted(List<DataFile> files) {
    List<DataFile> sorted = new ArrayList<>(files);
    sorted.sort((a, b) -> IdRange.compare(a.firstId, b.firstId));
    return sorted;
  }
}
