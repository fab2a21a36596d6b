package io.hiveojai.store.files;

import static io.hiveojai.document.Trees.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.DamageReport;
import io.hiveojai.store.Documents;
import io.hiveojai.store.Repairable;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.Version;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.Condition;
import io.hiveojai.store.filter.FieldTest;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ojai.Value.Type;

/**
 * Flips a bit in, cuts and removes each kind of file. Every use of the table must then give the
 * right answer or an error that names the file, and a repair must leave a version that once was.
 */
class DamageTest {
  private static final long SEED = Long.getLong("test.seed", 1);
  private static final TablePath PATH = TablePath.parse("/t");
  private static final int LATEST = 3;

  /** More than a block has. */
  private static final int DOCUMENTS = 4500;

  private static final Map<String, Shape> FIELDS =
      Map.of("n", Shape.of(Type.INT), "text", Shape.of(Type.STRING));

  /** The documents of each version, from 0 on. */
  private static final List<List<Map<String, Object>>> VERSIONS = new ArrayList<>();

  @TempDir static Path whole;
  @TempDir Path copies;

  private final Random random = new Random(SEED);
  private int trials;

  /** The kinds of file, by their names. */
  enum Kind {
    SMALL_DATA("data-.*"),
    LARGE_DATA("data-.*"),
    DELETION_VECTOR("deletions-.*"),
    INDEX("index-.*"),
    MANIFEST("files-.*"),
    FIRST_SNAPSHOT("snapshot-1"),
    MIDDLE_SNAPSHOT("snapshot-2"),
    LAST_SNAPSHOT("snapshot-3"),
    FIRST_SCHEMA("schema-0"),
    LAST_SCHEMA("schema-1"),
    SCHEMA_BACKUP("backup-.*"),
    LATEST_HINT("LATEST"),
    EARLIEST_HINT("EARLIEST");

    final String names;

    Kind(String names) {
      this.names = names;
    }
  }

  @BeforeAll
  static void writeTable() throws IOException {
    TableOptions options = TableOptions.DEFAULT.withIndexes(List.of(List.of("n")));
    Damage.storeAt(whole).create(PATH, IdType.STRING, FIELDS, options);
    Documents table = new Documents(LocalTables.open(whole, "0").table(), FIELDS);
    WriteId load = table.begin();
    List<StagedPart> parts = new ArrayList<>();
    parts.add(table.stage(load, IntStream.range(0, DOCUMENTS).mapToObj(i -> doc(i, i)).toList()));
    // These are enough files for a manifest, and enough rows for a deletion vector.
    for (int i = 100; i < 164; i += 2) {
      parts.add(table.stage(load, List.of(doc(i, -1), doc(i + 1, -1))));
    }
    table.table().commit(load, parts, CommitMode.UPSERT);
    new Documents(table.table(), Map.of("added", Shape.of(Type.INT)))
        .upsert(List.of(doc(7, -7), doc(4400, "no INT"), map("_id", "z", "added", 1)));
    WriteId write = table.begin();
    table
        .table()
        .commit(write, List.of(table.delete(write, List.of(doc(9, 0)))), CommitMode.UPSERT);
    for (int version = 0; version <= LATEST; version++) {
      VERSIONS.add(table.read(version, Filter.ALL, Projection.ALL));
    }
    assertThat(VERSIONS)
        .extracting(List::size)
        .containsExactly(0, DOCUMENTS, DOCUMENTS + 1, DOCUMENTS);
  }

  @ParameterizedTest
  @EnumSource
  void eachKindOfFile(Kind kind) throws IOException {
    for (Damage damage : Damage.values()) {
      Trial trial = damage(kind, damage);
      trial.read();
      trial.change();
      trial.repair();
    }
  }

  @Tag("full")
  @ParameterizedTest
  @EnumSource
  void eachKindOfFileManyTimes(Kind kind) throws IOException {
    for (int round = 0; round < 12; round++) {
      eachKindOfFile(kind);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"LARGE_DATA", "DELETION_VECTOR", "INDEX"})
  void flipsAllOverAFile(Kind kind) throws IOException {
    Path store = Damage.copy(whole, copies);
    Path file = pick(kind, store);
    long bits = Files.size(file) * Byte.SIZE;
    for (int i = 0; i < (kind == Kind.LARGE_DATA ? 60 : 15); i++) {
      // The first section, the bounds and the footer, and anywhere.
      long bit =
          switch (i % 3) {
            case 0 -> random.nextLong(Math.min(bits, 30 * Byte.SIZE));
            case 1 -> bits - 1 - random.nextLong(Math.min(bits, 300 * Byte.SIZE));
            default -> random.nextLong(bits);
          };
      Damage.FLIP.apply(file, bit);
      Trial trial = new Trial(store, file, "bit " + bit);
      trial.query();
      assertThat(trial.table().findDamage().damage())
          .as(trial.toString())
          .singleElement()
          .asString()
          .contains(file.toString());
      Damage.FLIP.apply(file, bit);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aStagedFile(Damage damage) throws IOException {
    Path store = Damage.copy(whole, copies);
    Documents table = open(store);
    WriteId write = table.begin();
    var parts = List.of(table.stage(write, List.of(doc(1, 0))));
    Path file =
        Damage.filesIn(store, "data-.*").stream()
            .filter(path -> path.toString().contains("staging"))
            .findAny()
            .orElseThrow();
    damage.apply(file, random.nextLong(Files.size(file) * Byte.SIZE));

    Trial trial = new Trial(store, file, damage.name());
    trial.expect(
        List.of(doc(1, 0)),
        damaged -> {
          damaged.table().commit(write, parts, CommitMode.OVERWRITE);
          return damaged.readAll();
        });

    // Only a flipped bit gets past the commit, which does not read the files again.
    assertThat(table.table().version()).isEqualTo(damage == Damage.FLIP ? LATEST + 1 : LATEST);
    trial.table().repair();
    assertThat(open(store).readAll()).isEqualTo(VERSIONS.get(LATEST));
  }

  private Trial damage(Kind kind, Damage damage) throws IOException {
    Path store = Damage.copy(whole, copies.resolve("copy-" + trials++));
    Path file = pick(kind, store);
    long bit = random.nextLong(Files.size(file) * Byte.SIZE);
    damage.apply(file, bit);
    return new Trial(store, file, damage + " at bit " + bit);
  }

  private Path pick(Kind kind, Path store) throws IOException {
    List<Path> files = new ArrayList<>(Damage.filesIn(store, kind.names));
    // Names are random, but sizes are much the same in each run.
    files.sort((a, b) -> Long.compare(a.toFile().length(), b.toFile().length()));
    return files.get(kind == Kind.LARGE_DATA ? files.size() - 1 : random.nextInt(files.size()));
  }

  private static Documents open(Path store) throws IOException {
    return new Documents(Damage.storeAt(store).open(PATH).orElseThrow(), FIELDS);
  }

  private static Map<String, Object> doc(int i, Object n) {
    return map("_id", "k" + (10_000 + i), "n", n, "text", Integer.toHexString(i * 0x9E3779B1));
  }

  /** One use of a table, and its answer. */
  private interface Use {
    Object on(Documents table) throws IOException;
  }

  /** A store with one damaged file. */
  private record Trial(Path store, Path file, String how) {
    Repairable table() throws IOException {
      return (Repairable) open(store).table();
    }

    void query() throws IOException {
      expect(VERSIONS.get(LATEST), Documents::readAll);
      Filter one = Filter.of(IdSet.of(List.of(IdRange.only("k14300".getBytes(UTF_8)))));
      expect(List.of(doc(4300, 4300)), table -> table.read(LATEST, one, Projection.ALL));
      Filter test =
          Filter.of(
              Condition.of(
                  new FieldTest(List.of("n"), FIELDS.get("n"), Comparison.IN, List.of(4200L))));
      // This reads the index. A document whose value is no INT passes too.
      expect(true, table -> table.read(LATEST, test, Projection.ALL).contains(doc(4200, 4200)));
    }

    void read() throws IOException {
      query();
      expect(
          VERSIONS.get(LATEST),
          table ->
              table.read(table.table().planSplits(LATEST, Filter.ALL, 10_000), Projection.ALL));
      expect(VERSIONS.get(1), table -> table.read(1, Filter.ALL, Projection.ALL));
      expect(
          List.of(3L, 2L, 1L),
          table -> table.table().history(9).stream().map(Version::number).toList());
      expect(3L, table -> table.table().versionAt(Instant.now()));
    }

    /** Neither may turn damage into a whole file with other documents. Each has its own copy. */
    void change() throws IOException {
      copy("compacted")
          .expect(
              VERSIONS.get(LATEST),
              table -> {
                WriteId write = table.begin();
                table.table().commit(write, table.compact(write, 1 << 30), CommitMode.UPSERT);
                return table.readAll();
              });
      copy("restored")
          .expect(
              VERSIONS.get(2),
              table -> {
                table.table().restore(2);
                return table.readAll();
              });
    }

    void repair() throws IOException {
      DamageReport foreseen = table().findDamage();
      DamageReport report = table().repair();
      assertThat(report.lost()).as(toString()).isEqualTo(foreseen.lost());
      assertThat(report.damage()).as(toString()).allMatch(this::namesFile);

      Documents table = open(store);
      Long version = report.goesBackTo();
      List<Map<String, Object>> expected =
          new ArrayList<>(VERSIONS.get(version == null ? LATEST : version.intValue()));
      expected.add(map("_id", "zz"));
      table.upsert(List.of(map("_id", "zz")));
      assertThat(table.readAll().equals(expected)).as(toString()).isTrue();
      assertThat(table().findDamage().damage()).as(toString()).isEmpty();
      assertThat(table.table().history(99)).as(toString()).isNotEmpty();
    }

    void expect(Object right, Use use) {
      try {
        assertThat(right.equals(use.on(open(store)))).as("the answer after " + this).isTrue();
      } catch (IOException | UncheckedIOException e) {
        assertThat(e.getMessage())
            .as(toString())
            .startsWith("Cannot ")
            .contains("the document table /t")
            .matches(this::namesFile);
      }
    }

    private boolean namesFile(String message) {
      return message.contains(file.getFileName().toString());
    }

    private Trial copy(String purpose) throws IOException {
      return new Trial(Damage.copy(store, Path.of(store + "-" + purpose)), file, how);
    }

    @Override
    public String toString() {
      return "seed " + SEED + ", " + file.getFileName() + ", " + how;
    }
  }
}
