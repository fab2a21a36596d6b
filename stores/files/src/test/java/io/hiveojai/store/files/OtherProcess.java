package io.hiveojai.store.files;

import static io.hiveojai.document.Trees.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.document.TreeSink;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.provider.Stores;
import io.hiveojai.store.read.DocumentReader;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.ojai.Value.Type;

/** Work that a test needs done in a JVM of its own, for its file locks or its small heap. */
public final class OtherProcess {
  static final int COMMITS = 60;

  private OtherProcess() {}

  static Process start(String heap, String job, String store, String name) throws IOException {
    return java(heap, OtherProcess.class, job, store, name);
  }

  public static Process java(String heap, Class<?> main, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + heap,
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }

  /** Returns what the process printed. */
  static String await(Process process) throws IOException, InterruptedException {
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).trim();
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  public static void main(String[] args) throws IOException {
    Configuration conf = new Configuration();
    conf.set("ojai.compaction.budget", args[0].equals("runs") ? "0" : "64m");
    DocumentTable table =
        Stores.open(args[1], conf).open(TablePath.parse("/apps/users")).orElseThrow();
    Documents documents = new Documents(table, Map.of("text", Shape.of(Type.STRING)));
    switch (args[0]) {
      case "commit" -> {
        for (int i = 0; i < COMMITS; i++) {
          documents.upsert(List.of(map("_id", args[2] + i)));
        }
      }
      case "runs" -> writeRunsAndCount(documents);
      case "many" -> writeAndCount(documents, 400_000, 1000);
      default -> writeAndCount(documents, 40, 20 << 20);
    }
  }

  /** Each run replaces half of the one before it. All at once would not fit the heap. */
  private static void writeRunsAndCount(Documents documents) throws IOException {
    Random random = new Random(1);
    WriteId write = documents.begin();
    List<StagedPart> parts = new ArrayList<>();
    for (int run = 0; run < 50; run++) {
      List<Map<String, Object>> own = new ArrayList<>();
      for (int i = 100 * run; i < 100 * run + 200; i++) {
        byte[] noise = new byte[9000];
        random.nextBytes(noise);
        own.add(
            map(
                "_id",
                Integer.toHexString(i * 0x9E3779B1),
                "i",
                i,
                "run",
                run,
                "text",
                Base64.getEncoder().encodeToString(noise)));
      }
      parts.add(documents.stage(write, own));
    }
    documents.table().commit(write, parts, CommitMode.UPSERT);
    count(
        documents.table(),
        document -> document.get("run").equals(Math.min(49, (int) document.get("i") / 100)));
  }

  private static void writeAndCount(Documents documents, int count, int bytes) throws IOException {
    documents.upsert(
        new AbstractList<>() {
          @Override
          public Map<String, Object> get(int i) {
            String id = Integer.toHexString(i * 0x9E3779B1);
            return map("_id", id, "text", id + "x".repeat(bytes));
          }

          @Override
          public int size() {
            return count;
          }
        });
    count(
        documents.table(),
        document -> document.get("text").equals(document.get("_id") + "x".repeat(bytes)));
  }

  private static void count(DocumentTable table, Predicate<Map<String, Object>> check)
      throws IOException {
    int read = 0;
    for (Split split : table.planSplits(table.version(), Filter.ALL, Long.MAX_VALUE)) {
      try (DocumentReader reader = table.read(split, Projection.ALL)) {
        for (; reader.next(); read++) {
          Map<String, Object> document = new HashMap<>();
          reader.push(TreeSink.into(document));
          assertThat(check.test(document)).isTrue();
        }
      }
    }
    System.out.println(read + " documents");
  }
}
