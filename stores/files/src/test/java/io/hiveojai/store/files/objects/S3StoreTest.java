package io.hiveojai.store.files.objects;

import static io.hiveojai.store.files.Interrupted.doc;
import static io.hiveojai.store.files.objects.Minio.OTHER;
import static io.hiveojai.store.files.objects.Minio.PROXY;
import static io.hiveojai.store.files.objects.Minio.WATCHED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.cloud.Fate;
import io.hiveojai.cloud.Request;
import io.hiveojai.cloud.S3Proxy;
import io.hiveojai.cloud.S3Server;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.vector.BatchSlice;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.files.Interrupted;
import io.hiveojai.store.files.OtherProcess;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.read.DocumentReader;
import io.hiveojai.store.read.Split;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class S3StoreTest extends ObjectStoreContract {
  private final String folder = Minio.newFolder();

  @Override
  protected DocumentStore newEmptyStore() throws IOException {
    return WATCHED.store(Minio.newFolder());
  }

  @Override
  List<String> objectsIn(DocumentStore store) throws IOException {
    return Minio.SERVER.objectsIn(store.uri().substring(S3Server.BUCKET.length() + 1));
  }

  @Test
  void whatAnotherProcessDoesIsSeenAtOnce() throws IOException {
    Documents ours = Interrupted.create(WATCHED.store(folder), TableOptions.DEFAULT);
    Documents theirs = Interrupted.open(OTHER.store(folder));
    for (int n = 0; n < 3; n++) {
      theirs.upsert(List.of(doc("a", n)));
      ours.upsert(List.of(doc("b", n)));
      theirs.upsert(List.of(doc("c", n)));
      assertThat(ours.readAll()).containsExactly(doc("a", n), doc("b", n), doc("c", n));
    }
    theirs.table().setIndexes(List.of(List.of("n")));
    assertThat(ours.table().options().indexes()).containsExactly(List.of("n"));

    OTHER.store(folder).drop(Interrupted.PATH, theirs.table().uuid());
    Documents next = Interrupted.create(OTHER.store(folder), TableOptions.DEFAULT);

    assertThat(WATCHED.store(folder).findLatest(Interrupted.PATH).orElseThrow().table)
        .isEqualTo(next.table().uuid());
    assertThatThrownBy(ours::readAll).hasMessageContaining("it was dropped");
  }

  @Test
  void writersInSeparateProcessesLoseNothing() throws Exception {
    Documents table = Interrupted.create(WATCHED.store(folder), TableOptions.DEFAULT);
    List<Process> writers = new ArrayList<>();
    for (String name : List.of("a", "b", "c")) {
      writers.add(OtherProcess.java("256m", Writer.class, Minio.SERVER.endpoint(), folder, name));
    }
    for (Process writer : writers) {
      assertThat(writer.waitFor()).isZero();
    }

    assertThat(table.readAll()).hasSize(3 * Writer.COMMITS);
  }

  @Test
  void aServerThatIgnoresTheConditionIsRefusedBeforeAnyWrite() throws Exception {
    Interrupted.create(OTHER.store(folder), TableOptions.DEFAULT).upsert(List.of(doc("a", 1)));
    List<String> before = Minio.SERVER.objectsIn(folder);
    // Under another name, this is a server that no test has proven.
    Minio.Client client = new Minio.Client(PROXY.endpoint() + "/", Map.of());
    Documents table = Interrupted.open(client.store(folder));

    PROXY.during(
        request ->
            request.isConditional() && request.concerns(folder) ? Fate.ACCEPTED : Fate.PASSED,
        () -> {
          assertThatThrownBy(() -> table.upsert(List.of(doc("b", 1))))
              .hasMessageContaining("ignores the header If-None-Match");
          assertThatThrownBy(
                  () -> Interrupted.create(client.store(folder + "/new"), TableOptions.DEFAULT))
              .hasMessageContaining("ignores the header If-None-Match");
          assertThat(table.readAll()).containsExactly(doc("a", 1));
        });
    assertThat(Minio.SERVER.objectsIn(folder)).isEqualTo(before);
  }

  @Test
  void everyUploadHasTheClustersEncryptionAndIsOneRequest() throws Exception {
    Minio.Client client =
        new Minio.Client(PROXY.endpoint(), Map.of("fs.s3a.encryption.algorithm", "AES256"));

    List<Request> requests =
        PROXY.requestsOf(
            () -> {
              Interrupted.UPSERT.prepare(client.store(folder));
              Interrupted.UPSERT.write(client.store(folder));
            });

    assertThat(requests)
        .noneMatch(request -> request.isCopy() || request.concerns("upload"))
        .filteredOn(request -> request.toString().startsWith("PUT "))
        .extracting(put -> put.header("x-amz-server-side-encryption"))
        .containsOnly("AES256");
    assertThat(Interrupted.documentsIn(OTHER.store(folder))).isEqualTo(Interrupted.UPSERT.after);
  }

  @Test
  void aScanAndALookUpTakeFewRequestsAndNoListing() throws Exception {
    Random random = new Random(1);
    List<Map<String, Object>> documents = new ArrayList<>();
    for (int n = 0; n < 100_000; n++) {
      Map<String, Object> document = new HashMap<>(Map.of("_id", "k" + (100_000 + n)));
      "abcdefghij".chars().forEach(c -> document.put(Character.toString(c), random.nextLong()));
      documents.add(document);
    }
    Interrupted.create(OTHER.store(folder), TableOptions.DEFAULT).upsert(documents);
    Documents table = Interrupted.open(WATCHED.store(folder));
    long version = table.table().version();
    Filter oneId = Filter.of(IdSet.of(List.of(IdRange.only("k150000".getBytes(UTF_8)))));

    // The file has 8 MB in about a thousand pages.
    assertThat(requestsOf(() -> assertThat(table.readAll()).isEqualTo(documents)))
        .hasSizeLessThanOrEqualTo(12)
        .noneMatch(Request::isListing);
    assertThat(
            requestsOf(
                () ->
                    assertThat(table.read(version, oneId, Projection.ALL))
                        .containsExactly(documents.get(50_000))))
        .hasSizeLessThanOrEqualTo(2);
  }

  @Test
  void aFewNewRowsAreLookedUpWithoutFetchingAllIds() throws Exception {
    Random random = new Random(1);
    List<String> ids =
        Stream.generate(() -> new UUID(random.nextLong(), random.nextLong()).toString())
            .limit(400_000)
            .sorted()
            .toList();
    Documents writer = Interrupted.create(OTHER.store(folder), TableOptions.DEFAULT);
    writer.upsert(ids.stream().map(id -> doc(id, 0)).toList());
    writer.upsert(List.of(doc(ids.get(0), 1), doc(ids.get(ids.size() - 1), 1)));
    DocumentTable table = Interrupted.open(WATCHED.store(folder)).table();
    Split split = table.planSplits(table.version(), Filter.ALL, Long.MAX_VALUE).get(0);

    List<Request> requests =
        requestsOf(
            () -> {
              int rows = 0;
              try (DocumentReader scan = table.read(split, Projection.of(List.of(List.of("n"))))) {
                for (List<BatchSlice> batch; !(batch = scan.nextBatch(1024)).isEmpty(); ) {
                  rows += batch.stream().mapToInt(slice -> slice.rows().size()).sum();
                }
              }
              assertThat(rows).isEqualTo(ids.size());
            });

    // The ids take about 6 MB.
    assertThat(requests.stream().mapToLong(Request::rangeLength).sum()).isBetween(1L, 1L << 20);
  }

  @Test
  void aDamagedVersionIsNotRestored() throws Exception {
    Documents table = Interrupted.create(OTHER.store(folder), TableOptions.DEFAULT);
    table.upsert(List.of(doc("a", 1)));
    String key =
        Minio.SERVER.objectsIn(folder).stream()
            .filter(name -> name.contains("/data-"))
            .findAny()
            .orElseThrow();
    table.write(CommitMode.OVERWRITE, List.of(doc("b", 2)));
    try (FileSystem bucket = FileSystem.newInstance(URI.create(S3Server.BUCKET), OTHER.conf)) {
      org.apache.hadoop.fs.Path file = new org.apache.hadoop.fs.Path("/" + folder + "/" + key);
      byte[] bytes;
      try (InputStream in = bucket.open(file)) {
        bytes = in.readAllBytes();
      }
      bytes[0] ^= 1;
      try (OutputStream out = bucket.create(file)) {
        out.write(bytes);
      }
    }

    assertThatThrownBy(() -> table.table().restore(1)).hasMessageContaining("is damaged");

    assertThat(table.readAll()).containsExactly(doc("b", 2));
  }

  private List<Request> requestsOf(S3Proxy.Work work) throws Exception {
    return PROXY.requestsOf(work).stream().filter(request -> request.concerns(folder)).toList();
  }

  @Test
  void readingNeedsNoPermissionToWrite() throws Exception {
    Interrupted.create(OTHER.store(folder), TableOptions.DEFAULT).upsert(List.of(doc("a", 1)));

    PROXY.during(
        request -> request.isWrite() && request.concerns(folder) ? Fate.DENIED : Fate.PASSED,
        () -> {
          Documents table = Interrupted.open(WATCHED.store(folder));
          assertThat(table.readAll()).containsExactly(doc("a", 1));
          assertThatThrownBy(() -> table.upsert(List.of(doc("b", 1)))).hasMessageContaining("403");
        });
  }

  /** Takes an endpoint, a folder and a name, and commits documents whose ids start with that. */
  static final class Writer {
    static final int COMMITS = 15;

    public static void main(String[] args) throws IOException {
      Documents table = Interrupted.open(new Minio.Client(args[0], Map.of()).store(args[1]));
      for (int n = 0; n < COMMITS; n++) {
        table.upsert(List.of(doc(args[2] + n, n)));
      }
    }
  }
}
