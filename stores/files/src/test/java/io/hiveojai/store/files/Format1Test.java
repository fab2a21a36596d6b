package io.hiveojai.store.files;

import static io.hiveojai.document.Trees.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.DamageReport;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.Documents;
import io.hiveojai.store.Repairable;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.Version;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.provider.Stores;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens a table that was stored in format version 1. Its files must never be written anew. */
class Format1Test {
  private static final Map<String, Object> TYPED =
      map(
          "_id",
          "typed",
          "yes",
          true,
          "n",
          7,
          "real",
          0.5,
          "price",
          new BigDecimal("12.50"),
          "text",
          "näme 😀",
          "bytes",
          ByteBuffer.wrap(new byte[] {0, -1}),
          "day",
          LocalDate.of(2024, 2, 29),
          "at",
          Instant.ofEpochSecond(1_700_000_000, 1),
          "tags",
          Arrays.asList("a", null),
          "home",
          map("city", "Oslo"),
          "counts",
          map("K", 1L));
  private static final Map<String, Object> OVERFLOWING =
      map(
          "_id",
          "overflowing",
          "n",
          "many",
          "text",
          null,
          "byte",
          (byte) -1,
          "short",
          (short) 300,
          "long",
          Long.MIN_VALUE,
          "float",
          1.5f,
          "double",
          -0.0,
          "truth",
          false,
          "small",
          new BigDecimal("-1.5"),
          "huge",
          new BigDecimal("1" + "0".repeat(40) + ".1"),
          "date",
          LocalDate.of(1900, 1, 1),
          "time",
          LocalTime.of(1, 2, 3, 4_000_000),
          "at",
          Instant.ofEpochSecond(-1, 1),
          "span",
          Duration.ofMillis(-5),
          "raw",
          ByteBuffer.wrap(new byte[] {1}),
          "x.y",
          List.of(map("deep", List.of()), 1));
  private static final Map<String, Object> LATER = map("_id", "later", "added", 2L);

  @TempDir Path copy;

  @BeforeEach
  void copyStoredTable() throws IOException {
    Damage.copy(Path.of("src/test/format-1"), copy);
    // Otherwise its history would expire with the first write.
    LocalTables.makeRecent(copy);
  }

  @Test
  void everyVersionOpensWhole() throws IOException {
    Documents table = open("/apps/my users");

    assertThat(table.readAll()).containsExactlyInAnyOrder(TYPED, OVERFLOWING, LATER);
    assertThat(table.read(1, Filter.ALL, Projection.ALL))
        .containsExactlyInAnyOrder(TYPED, map("_id", "overflowing"), map("_id", "deleted"));
    assertThat(table.table().history(9))
        .extracting(Version::cause)
        .contains(Version.Cause.COMPACTION);
    assertThat(table.table().options().buckets()).isEqualTo(2);
    assertThat(open("/binary").readAll())
        .containsExactly(map("_id", ByteBuffer.wrap(new byte[] {0, -1}), "n", 1));
  }

  @Test
  void itTakesWritesAndCompactions() throws IOException {
    Documents table = open("/apps/my users");

    table.upsert(List.of(map("_id", "later", "n", 3)));
    WriteId write = table.begin();
    table.table().commit(write, table.compact(write, Long.MAX_VALUE), CommitMode.UPSERT);

    assertThat(table.readAll())
        .containsExactlyInAnyOrder(TYPED, OVERFLOWING, map("_id", "later", "n", 3));
  }

  @Test
  void itIsFoundWholeAndARestoreRewritesIt() throws IOException {
    Documents table = open("/apps/my users");
    assertThat(((Repairable) table.table()).findDamage().damage()).isEmpty();

    table.table().restore(table.table().version());

    assertThat(table.readAll()).containsExactlyInAnyOrder(TYPED, OVERFLOWING, LATER);
    for (Path file : Damage.filesIn(copy, ".*\\.parquet")) {
      Files.delete(file);
    }
    assertThat(table.readAll()).hasSize(3);
    assertThat(Damage.filesIn(copy.resolve("apps"), "backup-.*"))
        .isNotEmpty()
        .hasSameSizeAs(Damage.filesIn(copy.resolve("apps"), "schema-.*"));
  }

  @Test
  void theFirstWriteMarksItAsFormat2AndKeepsItsHistory() throws IOException {
    Documents table = open("/apps/my users");
    List<Object> before = readEveryVersion();
    assertThat(latestSchema()).contains("format-version\" : \"1");

    table.upsert(List.of(map("_id", "new")));

    assertThat(latestSchema()).contains("format-version\" : \"2");
    assertThat(readEveryVersion()).startsWith(before.toArray()).hasSizeGreaterThan(before.size());
    assertThat(table.readAll())
        .containsExactlyInAnyOrder(TYPED, OVERFLOWING, LATER, map("_id", "new"));
  }

  @Test
  void stockPaimonReadsItOnlyUntilItIsWritten() throws IOException {
    Path folder = Damage.filesIn(copy.resolve("binary"), "swept").get(0).getParent();
    assertThat(StockPaimon.countRows(folder)).isOne();

    open("/binary").upsert(List.of(map("_id", ByteBuffer.wrap(new byte[] {1}))));

    assertThatThrownBy(() -> StockPaimon.countRows(folder)).hasStackTraceContaining("hive-ojai 2");
  }

  @Test
  void eachOfItsVersionsCanBeRestored() throws IOException {
    Documents table = open("/apps/my users");
    List<Object> versions = readEveryVersion();

    for (int version = 1; version <= versions.size(); version++) {
      table.table().restore(version);
      assertThat(table.readAll()).isEqualTo(versions.get(version - 1));
    }
  }

  @Test
  void itsManifestsAndParquetFilesExpire() throws IOException {
    Documents table = open("/apps/my users");
    Path apps = copy.resolve("apps");
    table.table().retain(Duration.ofDays(1));
    table.upsert(List.of(LATER));
    LocalTables.pass(apps, Duration.ofDays(2));
    table.upsert(List.of(LATER));

    assertThat(Damage.filesIn(apps, "manifest-.*")).isEmpty();
    assertThat(table.readAll()).containsExactlyInAnyOrder(TYPED, OVERFLOWING, LATER);

    LocalTables.compact(table);
    LocalTables.pass(apps, Duration.ofDays(2));
    table.upsert(List.of(LATER));

    assertThat(Damage.filesIn(apps, ".*\\.parquet")).isEmpty();
    assertThat(table.readAll()).containsExactlyInAnyOrder(TYPED, OVERFLOWING, LATER);
    assertThat(((Repairable) table.table()).findDamage().damage()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4, 5})
  void aRepairGoesBackToAVersionOfFormat1(int damaged) throws IOException {
    List<Object> versions = readEveryVersion();
    if (damaged > versions.size()) {
      open("/apps/my users").upsert(List.of(map("_id", "new")));
    }
    Files.writeString(Damage.filesIn(copy.resolve("apps"), "snapshot-" + damaged).get(0), "");
    Documents table = open("/apps/my users");

    DamageReport report = ((Repairable) table.table()).repair();

    assertThat(report.lost()).containsExactly("version " + damaged);
    assertThat(table.readAll()).isEqualTo(versions.get(damaged == 4 ? 2 : 3));
    assertThat(table.read(1, Filter.ALL, Projection.ALL)).isEqualTo(versions.get(0));
    assertThat(((Repairable) table.table()).findDamage().damage()).isEmpty();
  }

  /** Its files have no checksums but those of their pages' bodies. */
  @Test
  void damagedValuesAndColumnNamesAreNoticed() throws IOException {
    Path file =
        Damage.filesIn(copy.resolve("apps"), "data-.*").stream()
            .filter(data -> bytesOf(data).contains("Oslo"))
            .findFirst()
            .orElseThrow();
    String bytes = bytesOf(file);
    for (int at : new int[] {bytes.indexOf("Oslo"), bytes.indexOf("price")}) {
      Damage.FLIP.apply(file, 8L * at);
      assertThatThrownBy(this::readEveryVersion).hasMessageContaining(file + " is damaged");
      Damage.FLIP.apply(file, 8L * at);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CUT", "REMOVE"})
  void aCutOrRemovedFileIsNamed(Damage damage, @TempDir Path copies) throws IOException {
    long seed = Long.getLong("test.seed", 1);
    Random random = new Random(seed);
    Path whole = copy;
    for (Path original :
        Damage.filesIn(whole.resolve("apps"), "(data|manifest|schema)-.*|snapshot-[2-4]")) {
      copy = Damage.copy(whole, copies.resolve(original.getFileName()));
      Path file = copy.resolve(whole.relativize(original));
      // A manifest that ends after its header is still valid Avro.
      String bytes = bytesOf(file);
      int header = bytes.indexOf(bytes.substring(bytes.length() - 16)) + 16;
      damage.apply(
          file,
          8L
              * (bytes.startsWith("Obj") && header < bytes.length()
                  ? header
                  : random.nextInt(bytes.length())));
      String name = file.getFileName().toString();
      assertThatThrownBy(this::readEveryVersion)
          .as("seed %d, %s", seed, name)
          .hasMessageContaining(name);
    }
  }

  private List<Object> readEveryVersion() throws IOException {
    Documents table = open("/apps/my users");
    List<Object> versions = new ArrayList<>();
    for (long version = 1; version <= table.table().version(); version++) {
      versions.add(table.read(version, Filter.ALL, Projection.ALL));
    }
    return versions;
  }

  private String latestSchema() throws IOException {
    List<Path> schemas = Damage.filesIn(copy.resolve("apps"), "schema-.*");
    return Files.readString(schemas.get(schemas.size() - 1));
  }

  private static String bytesOf(Path file) {
    try {
      return Files.readString(file, StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Documents open(String path) throws IOException {
    DocumentStore store = Stores.open(copy.toUri().toString(), new Configuration());
    return new Documents(store.open(TablePath.parse(path)).orElseThrow(), Map.of());
  }
}
