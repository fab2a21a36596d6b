package io.hiveojai.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A compressed file gives all of its rows, or an error that names it. */
class CompressedFilesTest {
  private static final long SEED = Long.getLong("test.seed", 9);
  private static final int WHOLE = Integer.MAX_VALUE;
  private static final List<String> POLICIES = List.of("fail", "null", "skip");

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = "RAW_SNAPPY", mode = EnumSource.Mode.EXCLUDE)
  void theFirstBytesTellTheCodecWhateverTheName(Packing packing) throws Exception {
    for (String name : List.of("stream-1-2024-03-09", "a.json", "a.GZ", "a.snappy", "a.zst")) {
      Path file = Files.write(folder.resolve(name), packing.pack(lines(0, 3000)));

      assertThat(stage("fail").read(file, 1000)).as(name).isEqualTo(rows(3000));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aCutFileFailsUnderEveryPolicy(Packing packing) throws Exception {
    byte[] first = packing.pack(lines(0, 200));
    boolean joins = packing != Packing.RAW_SNAPPY;
    byte[] file = joins ? join(first, packing.pack(lines(200, 220))) : first;
    List<Stage> stages = List.of(stage("fail"), stage("null"), stage("skip"));
    Random random = new Random(SEED);
    // No format can tell a cut between joined files, where Hadoop also puts an empty block.
    List<Integer> ends =
        List.of(
            first.length,
            first.length - 4,
            packing.headerBytes(),
            first.length + packing.headerBytes());
    int[] cuts =
        IntStream.concat(
                random.ints(40, 1, file.length),
                IntStream.rangeClosed(1, 12)
                    .flatMap(n -> IntStream.of(n, first.length + n, file.length - n)))
            .filter(cut -> cut < file.length && !ends.contains(cut))
            .toArray();

    assertThat(stage("fail").read(write(packing.suffix, file), 300))
        .isEqualTo(rows(joins ? 220 : 200));
    for (int cut : cuts) {
      Path path = write(packing.suffix, Arrays.copyOf(file, cut));
      Stage stage = stages.get(random.nextInt(stages.size()));
      int splitBytes = random.nextBoolean() ? WHOLE : 300;

      assertThatThrownBy(() -> stage.read(path, splitBytes), "seed %s, cut at %s", SEED, cut)
          .isInstanceOf(IOException.class)
          .hasMessageStartingWith("Cannot read file:" + path + ": ");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "ZLIB", "BZIP2", "ZSTD", "LZ4_JAVA", "SNAPPY_FRAMES"})
  void aChangedByteGivesTheRightRowsOrAnError(Packing packing) throws Exception {
    byte[] sound = packing.pack(lines(0, 300));
    Random random = new Random(SEED);
    for (int i = 0; i < 60; i++) {
      byte[] file = sound.clone();
      int at = random.nextInt(12, file.length);
      file[at] ^= (byte) (1 << random.nextInt(8));
      Path path = write(packing.suffix, file);

      try {
        assertThat(stage("skip").read(path, WHOLE))
            .as("seed %s, byte %s", SEED, at)
            .isEqualTo(rows(300));
      } catch (IOException e) {
        assertThat(e).hasMessageStartingWith("Cannot read file:" + path + ": ");
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = "RAW_SNAPPY", mode = EnumSource.Mode.EXCLUDE)
  void anEmptyPartOfAJoinedFileIsNotItsEnd(Packing packing) throws Exception {
    byte[] file = join(packing.pack(lines(0, 3)), packing.pack(), packing.pack(lines(3, 5)));

    assertThat(stage("fail").read(write(packing.suffix, file), WHOLE)).isEqualTo(rows(5));
    assertThat(stage("fail").read(write(packing.suffix, packing.pack()), WHOLE)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"lz4", "gz", "deflate", "bz2", "zst"})
  void textUnderACodecsNameIsReadAndZerosAreNot(String suffix) throws Exception {
    assertThat(stage("fail").read(write(suffix, lines(0, 5)), WHOLE)).isEqualTo(rows(5));
    assertRefused(suffix, new byte[4096], "zeros");
    assertRefused(suffix, join(new byte[] {0x1E, 0x0B, 8}, lines(0, 5)), "neither text nor");
  }

  @Test
  void emptySnappyWithoutFramingCannotBeToldFromACutFile() throws Exception {
    byte[] empty = Packing.RAW_SNAPPY.pack(new byte[0]);

    assertThat(Packing.HADOOP_SNAPPY.pack(lines(0, 5))).startsWith(empty);
    assertRefused("snappy", empty, "either empty or cut off");
  }

  @Test
  void aFileMayBeCompressedTwice() throws Exception {
    byte[] twice = Packing.GZIP.pack(Packing.GZIP.pack(lines(0, 5)));

    assertThat(stage("fail").read(write("gz", twice), WHOLE)).isEqualTo(rows(5));
    assertRefused("gz", Packing.GZIP.pack(Packing.ZSTD.pack(twice)), "more than 3 times");
  }

  @Test
  void onlyZerosMayPadAGzipFile() throws Exception {
    byte[] first = Packing.GZIP.pack(lines(0, 2));
    byte[] padded = Bytes.concat(first, new byte[9], Packing.GZIP.pack(lines(2, 5)), new byte[512]);

    assertThat(stage("fail").read(write("gz", padded), WHOLE)).isEqualTo(rows(5));
    assertRefused("gz", Bytes.concat(padded, lines(5, 6)), "its gzip data is damaged");
  }

  @Test
  void zstdFramesThatAreToBeSkippedAre() throws Exception {
    byte[] skipped = HexFormat.of().parseHex("502a4d1802000000abcd");
    byte[] file =
        join(skipped, Packing.ZSTD.pack(lines(0, 2)), skipped, Packing.ZSTD.pack(lines(2, 4)));

    assertThat(stage("fail").read(write("zst", file), WHOLE)).isEqualTo(rows(4));
    assertRefused("zst", HexFormat.of().parseHex("28b52ffd0488010000"), "window is 128 MiB");
  }

  @Test
  void aFileOfAnotherKindIsNamed() throws Exception {
    ByteArrayOutputStream zip = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(zip)) {
      out.putNextEntry(new ZipEntry("a.json"));
      out.write(lines(0, 5));
    }
    byte[] tar = new byte[1024];
    System.arraycopy("a.json".getBytes(UTF_8), 0, tar, 0, 6);
    System.arraycopy("ustar".getBytes(UTF_8), 0, tar, 257, 5);

    assertRefused("zip", zip.toByteArray(), "a zip archive");
    assertRefused("gz", Packing.GZIP.pack(tar), "a tar archive");
    assertRefused("json", HexFormat.of().parseHex("0c000000106e000100000000"), "BSON");
    assertRefused("snappy", HexFormat.of().parseHex("504152311504150c"), "a Parquet file");
    assertRefused("xz", HexFormat.of().parseHex("fd377a585a000004"), "compressed with xz");
  }

  @Test
  void deflateThatNeedsADictionaryFails() throws Exception {
    Deflater deflater = new Deflater();
    deflater.setDictionary(lines(0, 1));
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(file, deflater)) {
      out.write(lines(0, 5));
    }

    assertRefused("deflate", file.toByteArray(), "stopped before the end");
  }

  @Test
  void aBzip2BlockWithADamagedHeaderIsNotPassedOver() throws Exception {
    byte[] second = Packing.BZIP2.pack(lines(3, 5));
    second["BZh9".length()] ^= 1;

    assertRefused("bz2", join(Packing.BZIP2.pack(lines(0, 3)), second), "block header");
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "SNAPPY_JAVA"})
  void anOversizedRecordIsRefusedAtTheLimit(Packing packing) throws Exception {
    // The file is cut off after the limit, so reading on would give another error.
    byte[] file = endlessRecord(packing, 40);
    Path path = write(packing.suffix, Arrays.copyOf(file, file.length - 9));

    assertThatThrownBy(() -> stage("fail").read(path, WHOLE))
        .hasMessageContainingAll("line 1", path.toString(), "larger than the limit of 32 MiB");
  }

  @Test
  @Timeout(60)
  void aRecordOfGigabytesIsNotSkipped() throws Exception {
    Path path = write("gz", endlessRecord(Packing.GZIP, 20_000));

    assertThatThrownBy(() -> stage("skip").read(path, WHOLE))
        .hasMessageContainingAll(path.toString(), "too large to be skipped", "256 MiB");
  }

  private static byte[] endlessRecord(Packing packing, int mebibytes) throws IOException {
    byte[][] parts = new byte[1 + mebibytes][];
    Arrays.fill(parts, packing.pack("x".repeat(1 << 20).getBytes(UTF_8)));
    parts[0] = packing.pack("{\"s\":\"".getBytes(UTF_8));
    return join(parts);
  }

  private void assertRefused(String suffix, byte[] file, String cause) throws IOException {
    Path path = write(suffix, file);
    for (String policy : POLICIES) {
      assertThatThrownBy(() -> stage(policy).read(path, WHOLE))
          .isInstanceOf(IOException.class)
          .hasMessageContainingAll(path.toString(), cause);
    }
  }

  private static Stage stage(String policy) throws Exception {
    return new Stage("n:int", "ojai.on.error=" + policy);
  }

  private static byte[] lines(int from, int to) {
    StringBuilder text = new StringBuilder();
    IntStream.range(from, to).forEach(n -> text.append("{\"n\":").append(n).append("}\n"));
    return text.toString().getBytes(UTF_8);
  }

  private static List<String> rows(int count) {
    return IntStream.range(0, count).mapToObj(Integer::toString).toList();
  }

  private static byte[] join(byte[]... parts) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(bytes::writeBytes);
    return bytes.toByteArray();
  }

  private Path write(String suffix, byte[] bytes) throws IOException {
    return Files.write(folder.resolve("a.json." + suffix), bytes);
  }
}
