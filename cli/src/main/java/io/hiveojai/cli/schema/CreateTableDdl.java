package io.hiveojai.cli.schema;

import io.hiveojai.document.FieldNames;
import io.hiveojai.json.file.RecordsPath;
import io.hiveojai.store.TablePath;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes CREATE TABLE statements, with every key and path quoted so that it cannot act as SQL. */
public final class CreateTableDdl {
  private CreateTableDdl() {}

  /** MANAGED if the statement is to create the data, and EXTERNAL if the data exists. */
  public enum Ownership {
    MANAGED,
    EXTERNAL
  }

  public static String documentTable(
      InferredColumns columns,
      String idKey,
      TablePath path,
      @Nullable String store,
      Ownership ownership) {
    Map<String, String> properties = new LinkedHashMap<>();
    if (store != null) {
      properties.put("ojai.store", store);
    }
    properties.put("ojai.table.name", path.toString());
    StringJoiner declared = newColumnList();
    for (InferredColumns.Column column : columns.all) {
      if (column.key().equals(idKey)) {
        properties.put("ojai.column.id", column.name());
        declared.add("`" + column.name() + "` " + column.type());
      } else {
        declare(column, declared, properties);
      }
    }
    String name = path.segments().get(path.segments().size() - 1);
    return create(name, ownership)
        + declared
        + "\nSTORED BY 'io.hiveojai.DocumentStorageHandler'"
        + tableProperties(properties, columns)
        + ";\n";
  }

  /** A table over JSON files: those in a folder, or else copies of local ones. */
  public static String stageTable(
      InferredColumns columns, String name, StageSource source, @Nullable RecordsPath records) {
    Map<String, String> properties = new LinkedHashMap<>();
    if (records != null) {
      properties.put("ojai.records", records.toString());
    }
    StringJoiner declared = newColumnList();
    columns.all.forEach(column -> declare(column, declared, properties));
    StringJoiner partitions = new StringJoiner(", ", "\nPARTITIONED BY (", ")").setEmptyValue("");
    source.partitionKeys().forEach(key -> partitions.add("`" + FieldNames.fold(key) + "` STRING"));
    String folder = source.folder();
    StringBuilder sql =
        new StringBuilder(
            create(name, folder == null ? Ownership.MANAGED : Ownership.EXTERNAL)
                + declared
                + partitions);
    sql.append("\nROW FORMAT SERDE 'io.hiveojai.json.JsonSerDe'")
        .append("\nSTORED AS INPUTFORMAT 'io.hiveojai.json.JsonInputFormat'")
        .append("\nOUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'")
        .append(folder == null ? "" : "\nLOCATION " + quote(folder))
        .append(tableProperties(properties, columns))
        .append(";\n");
    if (source.hasOddValues()) {
      // MSCK otherwise refuses a folder such as at=10%3A30, though Hive itself writes such names.
      sql.append("SET hive.msck.path.validation=ignore;\n");
    }
    if (!source.partitionKeys().isEmpty()) {
      sql.append("MSCK REPAIR TABLE `%s`;\n".formatted(InferredColumns.nameOf(name)));
    }
    for (String file : source.files()) {
      sql.append(
          "LOAD DATA LOCAL INPATH %s INTO TABLE `%s`;\n"
              .formatted(quoteGlob(file), InferredColumns.nameOf(name)));
    }
    return sql.toString();
  }

  private static String create(String name, Ownership ownership) {
    String create = ownership == Ownership.EXTERNAL ? "CREATE EXTERNAL TABLE" : "CREATE TABLE";
    return create + " `" + InferredColumns.nameOf(name) + "` ";
  }

  private static StringJoiner newColumnList() {
    return new StringJoiner(",\n  ", "(\n  ", "\n)");
  }

  private static void declare(
      InferredColumns.Column column, StringJoiner declared, Map<String, String> properties) {
    declared.add("`" + column.name() + "` " + column.type());
    // Even a key that differs only in case needs a path, or Hive would write it in lower case.
    if (!column.name().equals(column.key())) {
      properties.put(
          "ojai.path." + column.name(), "`" + column.key().replaceAll("[`\\\\]", "\\\\$0") + "`");
    }
  }

  private static String tableProperties(Map<String, String> properties, InferredColumns columns) {
    StringJoiner list = new StringJoiner(",\n  ", "\nTBLPROPERTIES (\n  ", "\n)").setEmptyValue("");
    properties.forEach((key, value) -> list.add(quote(key) + " = " + quote(value)));
    columns.memberMappings.forEach(
        (member, key) -> list.add(quote("mapping." + member) + " = " + quote(key)));
    return list.toString();
  }

  /** Quotes text. It also escapes what Hive takes for a variable, or a client for a separator. */
  private static String quote(String text) {
    return "'"
        + Pattern.compile("[\\p{Cntrl}'\"\\\\;]|\\$(?=\\{)|-(?=-)")
            .matcher(text)
            .replaceAll(c -> String.format("\\\\u%04x", (int) c.group().charAt(0)))
        + "'";
  }

  /** LOAD DATA does not decode escapes. It reads the path as a glob, so this escapes for that. */
  private static String quoteGlob(String path) {
    return "'" + path.replaceAll("[\\[\\]{}*?'\"\\\\;]|(?<=-)-", "\\\\$0") + "'";
  }
}
