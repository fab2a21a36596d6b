package io.hiveojai.json;

import io.hiveojai.json.file.JsonFile;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LineRecordReader;
import org.apache.hadoop.mapred.TextInputFormat;

/** Finds a bad line again for its message, as a SerDe is not told where its lines come from. */
final class LineLocator {
  private static final long SEARCHED_BYTES = 64 << 20;

  private LineLocator() {}

  /** Searches the folder that a query without tasks is reading. */
  static Optional<String> placeOf(BinaryComparable line, Configuration conf) {
    JobConf job = new JobConf(conf);
    TextInputFormat format = new TextInputFormat();
    format.configure(job);
    try {
      long searched = 0;
      for (InputSplit split : format.getSplits(job, 1)) {
        FileSplit part = (FileSplit) split;
        Optional<String> place = placeIn(part.getPath(), part.getStart(), line, conf);
        searched += part.getLength();
        if (place.isPresent() || searched > SEARCHED_BYTES) {
          return place;
        }
      }
    } catch (IOException noTextFiles) {
      return Optional.empty();
    }
    return Optional.empty();
  }

  /** Searches a file from a line at or before the offset. */
  static Optional<String> placeIn(
      Path file, long offset, BinaryComparable line, Configuration conf) {
    boolean compressed = new CompressionCodecFactory(conf).getCodec(file) != null;
    // Hadoop skips the line that a split starts in, even if it starts with it.
    long start = compressed ? 0 : Math.max(0, offset - 1);
    FileSplit split = new FileSplit(file, start, SEARCHED_BYTES, new String[0]);
    try (LineRecordReader lines = new LineRecordReader(conf, split)) {
      LongWritable position = new LongWritable();
      Text text = new Text();
      for (long number = 1; lines.next(position, text); number++) {
        if (text.compareTo(line) == 0) {
          if (compressed) {
            return Optional.of("the record at line " + number + " of " + file);
          }
          try (JsonFile again = JsonFile.open(file, conf)) {
            return Optional.of(again.place(position.get(), 0));
          }
        }
      }
    } catch (IOException noTextFile) {
      return Optional.empty();
    }
    return Optional.empty();
  }
}
