package io.hiveojai.store.files;

import static io.hiveojai.document.Trees.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.document.Shape;
import io.hiveojai.document.TreeSink;
import io.hiveojai.store.DocumentReader;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.Documents;
import io.hiveojai.store.Filter;
import io.hiveojai.store.Projection;
import io.hiveojai.store.Split;
import io.hiveojai.store.TablePath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.ojai.Value.Type;

/** Work that a test needs done in a JVM of its own, for its file locks or its small heap. */
final class OtherProcess {
  static final int COMMITS = 60;

  private OtherProcess() {}

  static Process start(String heap, String job, String store, String name) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx" + heap,
            "-cp",
            System.getProperty("java.class.path"),
            OtherProcess.class.getName(),
            job,
            store,
            name)
        .redirectErrorStream(true)
        .start();
  }

  /** Returns what the process printed. */
  static String await(Process process) throws IOException, InterruptedException {
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).trim();
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  public static void main(String[] args) throws IOException {
    DocumentTable table =
        DocumentStore.at(args[1], new Configuration())
            .open(TablePath.parse("/apps/users"))
            .orElseThrow();
    Documents documents = new Documents(table, Map.of("text", Shape.of(Type.STRING)));
    switch (args[0]) {
      case "commit" -> {
        for (int i = 0; i < COMMITS; i++) {
          documents.upsert(List.of(map("_id", args[2] + i)));
        }
      }
      case "many" -> writeAndCount(documents, 400_000, 1000);
      default -> writeAndCount(documents, 40, 20 << 20);
    }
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
    DocumentTable table = documents.table();
    int read = 0;
    for (Split split : table.planSplits(table.version(), Filter.ALL)) {
      try (DocumentReader reader = table.read(split, Projection.ALL)) {
        for (; reader.next(); read++) {
          Map<String, Object> document = new HashMap<>();
          reader.push(TreeSink.into(document));
          assertThat(document.get("text").equals(document.get("_id") + "x".repeat(bytes))).isTrue();
        }
      }
    }
    System.out.println(read + " documents");
  }
}
