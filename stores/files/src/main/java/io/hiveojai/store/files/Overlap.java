package io.hiveojai.store.files;

import io.hiveojai.store.id.IdRange;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Groups files by how their ids overlap. */
final class Overlap {
  private Overlap() {}

  /** Groups that share no id with one another, in id order. */
  static List<List<DataFile>> sections(List<DataFile> files) {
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

  /** The files of each stamp, oldest first. Each such run is in id order, and has no id twice. */
  static List<List<DataFile>> runs(List<DataFile> files) {
    return groups(sorted(files), DataFile::stamp);
  }

  static List<List<DataFile>> buckets(List<DataFile> files) {
    return groups(files, file -> (long) file.bucket);
  }

  private static List<List<DataFile>> groups(List<DataFile> files, Function<DataFile, Long> key) {
    return new ArrayList<>(
        files.stream()
            .collect(Collectors.groupingBy(key, TreeMap::new, Collectors.toList()))
            .values());
  }

  private static List<DataFile> sorted(List<DataFile> files) {
    return files.stream().sorted(DataFile.BY_FIRST_ID).collect(Collectors.toList());
  }
}
