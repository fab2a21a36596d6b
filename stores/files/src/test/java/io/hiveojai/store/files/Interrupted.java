package io.hiveojai.store.files;

import static io.hiveojai.document.Trees.map;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.files.paimon.BucketAssigner;
import io.hiveojai.store.files.shred.ColumnFileWriter;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.ojai.Value.Type;

/** Writes that a test cuts short. Each changes the schema, and is followed by an expiry. */
public enum Interrupted {
  /** Deletes, replaces and adds in three parts, and is the commit that sets off a compaction. */
  UPSERT(abc(), List.of(doc("b", 9), map("_id", "c", "text", "new"), doc("d", 9))),
  OVERWRITE(abc(), List.of(doc("b", 9), doc("d", 9))),
  /** Is large enough to write an index, a deletion vector and a manifest. */
  LOAD(Load.BEFORE, Load.AFTER);

  public static final TablePath PATH = TablePath.parse("/t");
  private static final Map<String, Shape> FIELDS = Map.of("n", Shape.of(Type.INT));

  /** The table's documents, in id order. */
  public final List<Map<String, Object>> before;

  public final List<Map<String, Object>> after;

  Interrupted(List<Map<String, Object>> before, List<Map<String, Object>> after) {
    this.before = before;
    this.after = after;
  }

  private static List<Map<String, Object>> abc() {
    return List.of(doc("a", 1), doc("b", 1), doc("c", 1));
  }

  /** Reads the documents of all buckets, in id order. */
  public static List<Map<String, Object>> documentsIn(DocumentStore store) throws IOException {
    List<Map<String, Object>> documents = open(store).readAll();
    documents.sort(Load.byId());
    return documents;
  }

  public static Map<String, Object> doc(String id, int n) {
    return map("_id", id, "n", n);
  }

  public static Documents open(DocumentStore store) throws IOException {
    return new Documents(store.open(PATH).orElseThrow(), FIELDS);
  }

  public static Documents create(DocumentStore store, TableOptions options) throws IOException {
    return new Documents(store.create(PATH, IdType.STRING, FIELDS, options).orElseThrow(), FIELDS);
  }

  public void prepare(DocumentStore store) throws IOException {
    if (this == LOAD) {
      TableOptions options = new TableOptions(Load.BUCKETS, Duration.ofMillis(1));
      create(store, options.withIndexes(List.of(List.of("n")))).upsert(before);
      return;
    }
    Documents table = create(store, new TableOptions(1, Duration.ofMillis(1)));
    WriteId write = table.begin();
    List<StagedPart> parts = new ArrayList<>();
    for (Map<String, Object> document : before) {
      parts.add(table.stage(write, List.of(document)));
    }
    table.table().commit(write, parts, CommitMode.UPSERT);
    table.upsert(before.subList(0, 1));
    table.upsert(before.subList(1, 2));
  }

  public void write(DocumentStore store) throws IOException {
    Documents table = new Documents(open(store).table(), Map.of("text", Shape.of(Type.STRING)));
    if (this == LOAD) {
      table.upsert(Load.WRITTEN);
      return;
    }
    WriteId write = table.begin();
    List<StagedPart> parts =
        this == OVERWRITE
            ? List.of(table.stage(write, after))
            : List.of(
                table.delete(write, before.subList(0, 1)),
                table.stage(write, after.subList(0, 2)),
                table.stage(write, after.subList(2, 3)));
    table.table().commit(write, parts, CommitMode.valueOf(name()));
  }

  /**
   * Takes a write, a folder and some numbers. Writes to those stores in it at once, holding each
   * before the step of its number, and then waits to be killed. Prints those that were
   * acknowledged.
   */
  public static void main(String[] args) {
    List<CompletableFuture<?>> settled = new ArrayList<>();
    for (String number : args[2].split(",", -1)) {
      settled.add(valueOf(args[0]).startAndHold(args[1], Integer.parseInt(number)));
    }
    settled.forEach(CompletableFuture::join);
    System.out.println();
  }

  private CompletableFuture<?> startAndHold(String folder, int number) {
    CompletableFuture<?> settled = new CompletableFuture<>();
    AtomicInteger taken = new AtomicInteger();
    String name = "writer " + number;
    Steps holding =
        kind -> {
          if (taken.getAndIncrement() >= number) {
            settled.complete(null);
            if (Thread.currentThread().getName().equals(name)) {
              new Semaphore(0).acquireUninterruptibly();
            }
            // Paimon deletes in threads that all stores share, which must stay free.
            throw new IOException("held");
          }
        };
    Runnable writing =
        () -> {
          try {
            write(holding.store(folder + "/" + number));
            System.out.println(number);
          } catch (IOException | RuntimeException e) {
            System.out.println(name + " failed: " + e);
          }
          settled.complete(null);
        };
    new Thread(writing, name).start();
    return settled;
  }

  /**
   * The table has a file in each bucket, which are as many as a snapshot lists without a manifest.
   * The load adds a file of two blocks to the first bucket, and replaces some of its documents.
   */
  private static final class Load {
    static final int BUCKETS = 32;
    static final List<Map<String, Object>> BEFORE =
        IntStream.range(0, 300).mapToObj(i -> map("_id", "k" + i, "n", 1)).sorted(byId()).toList();
    static final List<Map<String, Object>> WRITTEN =
        IntStream.iterate(150, i -> i + 1)
            .mapToObj(i -> "k" + i)
            .filter(id -> new BucketAssigner(BUCKETS).of(id.getBytes(UTF_8), id.length()) == 0)
            .limit(ColumnFileWriter.BLOCK_ROWS + 1)
            .map(id -> map("_id", id, "n", 9))
            .toList();
    static final List<Map<String, Object>> AFTER = after();

    private static List<Map<String, Object>> after() {
      Set<Map<String, Object>> documents = new TreeSet<>(byId());
      documents.addAll(WRITTEN);
      documents.addAll(BEFORE);
      return List.copyOf(documents);
    }

    static Comparator<Map<String, Object>> byId() {
      return Comparator.comparing(document -> (String) document.get("_id"));
    }
  }
}
