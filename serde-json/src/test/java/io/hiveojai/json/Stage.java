package io.hiveojai.json;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/** A JSON table {@code t}, driven as Hive drives it when a query needs no task. */
final class Stage {
  private final JobConf job = new JobConf();
  private final JsonSerDe serde = new JsonSerDe();
  private final StructObjectInspector inspector;

  /** Columns are such as {@code "a:int b:string"}, and properties such as {@code "key=value"}. */
  Stage(String columns, String... properties) throws SerDeException {
    Properties table = new Properties();
    table.setProperty("name", "t");
    table.setProperty("columns", columns.replaceAll(":\\S+", "").replace(' ', ','));
    table.setProperty("columns.types", columns.replaceAll("(^| )[^:]+:", ":").substring(1));
    for (String property : properties) {
      table.setProperty(property.split("=", 2)[0], property.split("=", 2)[1]);
    }
    serde.initialize(job, table, null);
    inspector = (StructObjectInspector) serde.getObjectInspector();
  }

  /** The row of one line, in which single quotes stand for double ones. */
  String read(String line) throws SerDeException {
    return spell(serde.deserialize(new Text(line.replace('\'', '"'))));
  }

  /** The line that a line's row is written as. */
  String rewrite(String line) throws SerDeException {
    Object row = serde.deserialize(new Text(line.replace('\'', '"')));
    return serde.serialize(row, inspector).toString().replace('"', '\'');
  }

  String write(Object... row) throws SerDeException {
    return serde.serialize(row, inspector).toString().replace('"', '\'');
  }

  List<String> read(Path file, long splitBytes) throws IOException, SerDeException {
    List<String> rows = new ArrayList<>();
    scan(file, splitBytes, row -> rows.add(spell(row)));
    return rows;
  }

  void scan(Path file, long splitBytes, Consumer<Object> rows) throws IOException, SerDeException {
    long size = file.toFile().length();
    Writable record = null;
    for (long start = 0; start == 0 || start < size; start += splitBytes) {
      FileSplit split =
          new FileSplit(
              new org.apache.hadoop.fs.Path(file.toUri()),
              start,
              Math.min(splitBytes, size - start),
              new String[0]);
      try (RecordReader<NullWritable, Writable> reader =
          new JsonInputFormat().getRecordReader(split, job, Reporter.NULL)) {
        record = record == null ? reader.createValue() : record;
        while (reader.next(NullWritable.get(), record)) {
          rows.accept(serde.deserialize(record));
        }
      }
    }
  }

  String spell(Object row) {
    List<String> values = new ArrayList<>();
    for (StructField field : inspector.getAllStructFieldRefs()) {
      Object value = inspector.getStructFieldData(row, field);
      values.add(
          value instanceof Text
              ? value.toString()
              : SerDeUtils.getJSONString(value, field.getFieldObjectInspector()));
    }
    return String.join(" | ", values).replace('"', '\'');
  }
}
