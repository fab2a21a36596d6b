package io.hiveojai.hive.ddl;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.DocumentStorageHandler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Metastores and settings hold these names, so renaming a class would break existing tables. */
class StoredClassNamesTest {
  @Test
  void createRecordsTheClassesThatTheHandlerUses() {
    DocumentStorageHandler handler = new DocumentStorageHandler();

    assertThat(handler.getSerDeClass().getName()).isEqualTo(CreateTable.SERDE);
    assertThat(handler.getInputFormatClass().getName()).isEqualTo(CreateTable.INPUT_FORMAT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "io.hiveojai.DocumentStorageHandler",
        "io.hiveojai.hive.DocumentSerDe",
        "io.hiveojai.hive.read.DocumentInputFormat",
        "io.hiveojai.hive.write.DocumentOutputFormat",
        "io.hiveojai.hive.recovery.RecoveryHook",
        "io.hiveojai.json.JsonSerDe",
        "io.hiveojai.json.JsonInputFormat",
        "org.apache.hadoop.hive.maprdb.json.MapRDBJsonStorageHandler",
        "org.apache.hadoop.hive.maprdb.json.serde.MapRDBSerDe",
        "org.apache.hadoop.hive.maprdb.json.input.HiveMapRDBJsonInputFormat",
        "org.apache.hadoop.hive.maprdb.json.output.HiveMapRDBJsonOutputFormat"
      })
  void hiveCanMakeAnInstance(String name) throws ReflectiveOperationException {
    assertThat(Class.forName(name).getConstructor().newInstance()).isNotNull();
  }
}
