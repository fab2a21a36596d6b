package io.hiveojai.store.files;

import static io.hiveojai.document.Trees.map;

import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ojai.Value.Type;

/**
 * The table in {@code src/test/format-2}. It has two buckets, a manifest, a deletion vector, an
 * index, and pages of every encoding. {@link #main} wrote it, and must not write it again once the
 * format has been released.
 */
final class Format2Fixture {
  static final Path STORE = Path.of("src/test/format-2");
  static final int LATEST = 3;
  static final List<List<String>> INDEXES =
      List.of(List.of("code"), List.of("home", "city"), List.of("seen"), List.of("cost"));

  /** Each bucket gets more than a block of these. */
  private static final int ROWS = 8600;

  /** Version 1 has a file for each of these in each bucket, and so needs a manifest. */
  private static final int SMALL_PARTS = 16;

  private Format2Fixture() {}

  /** Takes the absolute path of a new folder. */
  public static void main(String[] args) throws IOException {
    TableOptions options = new TableOptions(2, Duration.ofDays(7)).withIndexes(INDEXES);
    DocumentTable table = LocalTables.create(Path.of(args[0]), options, "0").table();
    WriteId write = new WriteId(UUID.randomUUID(), 0);
    List<StagedPart> parts = new ArrayList<>();
    parts.add(Encoded.stage(table.stage(write, Map.of("code", Shape.of(Type.INT))), large()));
    for (int part = 0; part < SMALL_PARTS; part++) {
      parts.add(Encoded.stage(table.stage(write, Map.of()), small(part)));
    }
    table.commit(write, parts, CommitMode.UPSERT);
    Encoded.upsert(table, replacements());
    write = new WriteId(UUID.randomUUID(), table.version());
    table.commit(
        write, List.of(Encoded.stage(table.stageDeletions(write), deleted())), CommitMode.UPSERT);
  }

  static Map<String, ByteBuffer> at(long version) {
    Map<String, ByteBuffer> documents = large();
    IntStream.range(0, SMALL_PARTS).forEach(part -> documents.putAll(small(part)));
    documents.putAll(version > 1 ? replacements() : Map.of());
    documents.keySet().removeAll(version > 2 ? deleted().keySet() : Set.of());
    return documents;
  }

  static String id(int row) {
    return "k" + (10_000 + row);
  }

  private static Map<String, ByteBuffer> large() {
    return documents(IntStream.range(0, ROWS), Format2Fixture::document);
  }

  private static Map<String, ByteBuffer> small(int part) {
    return documents(IntStream.range(0, 8).map(i -> ROWS + 8 * part + i), i -> map("part", part));
  }

  private static Map<String, ByteBuffer> replacements() {
    return documents(IntStream.range(0, 200).map(i -> 43 * i + 1), i -> map("code", -i));
  }

  /** They are too few to be marked at once. */
  private static Map<String, ByteBuffer> deleted() {
    return documents(IntStream.of(1, 2, 3, ROWS), i -> map());
  }

  private static Map<String, ByteBuffer> documents(
      IntStream rows, IntFunction<Map<String, Object>> document) {
    Map<String, ByteBuffer> documents = new TreeMap<>();
    rows.forEach(row -> documents.put(id(row), Encoded.of(document.apply(row))));
    return documents;
  }

  private static Fields document(int row) {
    Fields document = new Fields().add("kind", "kind " + row / 1000);
    if (row < 400) {
      addEveryEncoding(document, row);
    } else if (row >= ROWS - 4) {
      // These come after the layout was chosen, and so have no columns.
      document.add("late", row).add("step", List.of("no LONG")).add("kind", "again");
    }
    if (row % 100 == 0) {
      document.add("code", row * 7919 % 10_007).add("home", map("city", "city " + row % 700));
      document.add("seen", Instant.ofEpochSecond(row).toString()).add("cost", (row + 1) / 100.0);
    }
    return document;
  }

  private static void addEveryEncoding(Fields document, int row) {
    long scattered = row * 0x9E3779B97F4A7C15L;
    Fields scalars =
        new Fields()
            .add("truth", row % 3 == 0)
            .add("byte", (byte) (row % 4))
            .add("short", (short) (row % 16 * 3))
            .add("float", row / 4f)
            .add("price", row % 50 / 100.0)
            .add("decimal", BigDecimal.valueOf(row % 7, 2))
            .add("date", LocalDate.ofEpochDay(row / 9))
            .add("time", LocalTime.ofSecondOfDay(row))
            .add("at", Instant.ofEpochSecond(1_700_000_000L + row, row % 5 * 1_000_000))
            .add("span", Duration.ofMinutes(-row));
    document
        .add("step", 1_000_000_000_000L + 1000L * row)
        .add("scalars", scalars)
        .add("fixed", "id-" + (1000 + row))
        .add("text", "näme 😀 ".repeat(5 + row % 4) + row)
        .add("mixed", Arrays.asList(null, 1, "one", List.of(), map("b", 1, "a", 2)).get(row % 5))
        .add(
            "list",
            Arrays.asList(map("a", 1, "b", 2), null, map("b", 3, "a", 4)).subList(0, row % 4))
        .add("byUser", map("u" + row, row % 2));
    if (row % 20 == 0) {
      document
          .add("bits", scattered)
          .add("real", row % 80 == 0 ? (row % 160 == 0 ? -0.0 : Double.NaN) : 1.0 / row)
          .add("huge", new BigDecimal(BigInteger.valueOf(scattered | 1).shiftLeft(64), 3))
          .add("bytes", ByteBuffer.wrap(new byte[] {(byte) row, -1}));
    }
  }
}
