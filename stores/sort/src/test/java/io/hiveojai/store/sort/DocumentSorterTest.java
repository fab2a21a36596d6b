package io.hiveojai.store.sort;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.document.ByteBuilder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocumentSorterTest {
  private static final String TMPDIR = "java.io.tmpdir";

  private final String usual = System.getProperty(TMPDIR);
  @TempDir File folder;

  @BeforeEach
  void spillIntoTheFolder() {
    System.setProperty(TMPDIR, folder.getPath());
  }

  @AfterEach
  void spillAsUsual() {
    System.setProperty(TMPDIR, usual);
  }

  @Test
  void documentsComeByBucketAndIdAndTheLastOfAnIdCounts() throws IOException {
    List<String> sorted = new ArrayList<>();
    try (DocumentSorter sorter = new DocumentSorter()) {
      add(sorter, 1, "a", 1);
      add(sorter, 0, "é", 2);
      add(sorter, 0, "b", 3);
      add(sorter, 0, "é", LargeDocuments.LARGE_BYTES);
      sorter.drain(
          (bucket, id, fields) ->
              sorted.add(bucket + " " + new String(id, UTF_8) + " " + fields.length));
    }

    assertThat(sorted).containsExactly("0 b 3", "0 é " + LargeDocuments.LARGE_BYTES, "1 a 1");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aFailureToSpillNamesTheFolder(@TempDir Path elsewhere) throws IOException {
    try (DocumentSorter sorter = new DocumentSorter()) {
      add(sorter, 0, "large", LargeDocuments.LARGE_BYTES);
      Files.move(folder.listFiles()[0].toPath(), elsewhere.resolve("gone"));

      assertThatThrownBy(
              () -> {
                for (int i = 0; i < 10_000; i++) {
                  add(sorter, 0, "id" + i, 60_000);
                }
              })
          .hasMessageStartingWith("Cannot sort documents in " + folder + ": ");
    }
  }

  private static void add(DocumentSorter sorter, int bucket, String id, int bytes)
      throws IOException {
    sorter.add(bucket, ByteBuilder.of(id.getBytes(UTF_8)), ByteBuilder.of(new byte[bytes]));
  }
}
