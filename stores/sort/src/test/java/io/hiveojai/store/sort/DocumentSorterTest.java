package io.hiveojai.store.sort;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import io.hiveojai.document.ByteBuilder;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

  /** The smallest buffers hold about 50,000 small records together, so the larger sorts spill. */
  @ParameterizedTest
  @CsvSource({"0, 4", "1, 4", "3000, 2", "3000, 14", "150000, 8", "150000, 30"})
  void randomIdsComeAsFromASortedMap(int count, int longestId) throws IOException {
    Random random = new Random(count + longestId);
    // Few letters make many ties, and these are the ones that padding or a sign could confuse.
    byte[] letters = {0, 0, 0, 1, 0x7F, (byte) 0x80, (byte) 0xFF};
    List<byte[]> ids = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      byte[] id = new byte[random.nextInt(longestId + 1)];
      for (int at = 0; at < id.length; at++) {
        id[at] = letters[random.nextInt(letters.length)];
      }
      ids.add(id);
    }
    assertSorted(ids, 0);
  }

  @Test
  void idsThatAreInOrderOrReversedAreSorted() throws IOException {
    List<byte[]> ids = new ArrayList<>();
    for (int i = 0; i < 80_000; i++) {
      ids.add(("https://example.com/" + (100_000 + i / 2)).getBytes(UTF_8));
    }
    assertSorted(ids, 0);
    assertSorted(Lists.reverse(ids), 0);
  }

  @Test
  void longIdsThatEachExtendTheLastDoNotOverflowTheStack() throws IOException {
    try (DocumentSorter sorter = new DocumentSorter(new SortMemory(Long.MAX_VALUE))) {
      for (int length = 6; length <= 30_000; length += 6) {
        sorter.add(0, ByteBuilder.of(new byte[length]), new ByteBuilder());
      }
      List<Integer> lengths = new ArrayList<>();
      sorter.drain((bucket, id, fields) -> lengths.add(id.length));

      assertThat(lengths).hasSize(5000).isSorted();
    }
  }

  @Test
  void moreRunsThanOneMergeTakesAreMergedInSteps() throws IOException {
    Random random = new Random(1);
    List<byte[]> ids = new ArrayList<>();
    // A run holds about three of these documents.
    for (int i = 0; i < 1300; i++) {
      ids.add(Integer.toString(random.nextInt(300)).getBytes(UTF_8));
    }
    assertSorted(ids, 100_000);
  }

  @Test
  void aSmallSortTouchesNoDisk() throws IOException {
    try (DocumentSorter sorter = new DocumentSorter()) {
      assertThat(sorter.isEmpty()).isTrue();
      add(sorter, 0, "a", 10);
      assertThat(sorter.isEmpty()).isFalse();
      sorter.drain((bucket, id, fields) -> assertThat(folder).isEmptyDirectory());
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void closingInTheMiddleLeavesNoFileAndNoThread(boolean merging) throws IOException {
    try (DocumentSorter sorter = new DocumentSorter(new SortMemory(0))) {
      for (int i = 0; i < 10_000; i++) {
        add(sorter, 0, "id" + i, 1000);
      }
      assertThat(folder).isNotEmptyDirectory();
      if (merging) {
        assertThat(sorter.sorted().next((bucket, id, fields) -> {})).isTrue();
      }
    }

    assertThat(folder).isEmptyDirectory();
    assertThat(Thread.getAllStackTraces().values().stream().flatMap(Arrays::stream))
        .noneMatch(frame -> frame.getClassName().matches(".*sort\\.(Spilled|ReadAhead).*"));
  }

  @Test
  void manySortersTogetherStayNearHalfOfTheHeap() {
    long heap = 1 << 30;
    SortMemory memory = new SortMemory(heap);
    List<SortBuffer> buffers = new ArrayList<>();
    for (int i = 0; i < 20 * SortMemory.BUFFERS_PER_SORTER; i++) {
      buffers.add(memory.newBuffer());
    }

    assertThat(buffers.get(0).capacity()).isEqualTo(heap / 8 / SortMemory.BUFFERS_PER_SORTER);
    assertThat(buffers.stream().mapToLong(SortBuffer::capacity).sum()).isLessThan(heap * 55 / 100);
    buffers.forEach(memory::release);
    assertThat(memory.newBuffer().capacity()).isEqualTo(buffers.get(0).capacity());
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

  /** Each document holds its number, and then padding. */
  private void assertSorted(List<byte[]> ids, int padding) throws IOException {
    Map<String, Integer> expected = new TreeMap<>();
    List<Map.Entry<String, Integer>> sorted = new ArrayList<>();
    try (DocumentSorter sorter = new DocumentSorter(new SortMemory(0))) {
      for (int i = 0; i < ids.size(); i++) {
        byte[] id = ids.get(i);
        int bucket = id.length % 2 * 300;
        byte[] fields = ByteBuffer.allocate(Integer.BYTES + padding).putInt(i).array();
        sorter.add(bucket, ByteBuilder.of(id), ByteBuilder.of(fields));
        expected.put((char) bucket + new String(id, ISO_8859_1), i);
      }
      sorter.drain(
          (bucket, id, fields) ->
              sorted.add(
                  Maps.immutableEntry(
                      (char) bucket + new String(id, ISO_8859_1), Ints.fromByteArray(fields))));
    }
    assertThat(sorted).isEqualTo(new ArrayList<>(expected.entrySet()));
    assertThat(folder).isEmptyDirectory();
  }

  private static void add(DocumentSorter sorter, int bucket, String id, int bytes)
      throws IOException {
    sorter.add(bucket, ByteBuilder.of(id.getBytes(UTF_8)), ByteBuilder.of(new byte[bytes]));
  }
}
